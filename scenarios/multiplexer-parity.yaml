title: Multiplexer beside parity
topic: The paper's transfer
description: >
  One task needs only raw attributes and the other one large XOR, so they have nothing to trade.
  This is Figure 7 of the paper.
seed: 1
trials: 300000
recipe: classic
transfer: relatedness
pace: 4000
parameters: {population: 5000}
tasks:
  - {name: mux37, problem: multiplexer, bits: 37}
  - {name: parity11, problem: even-parity, bits: 11}
