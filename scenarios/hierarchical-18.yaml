title: Two 18-bit hierarchical problems
topic: The paper's transfer
description: >
  Each task needs the same six parity blocks, and together they find them sooner.
  This is Figure 4 of the paper.
seed: 1
trials: 100000
recipe: classic
transfer: relatedness
pace: 1500
parameters: {population: 20000}
tasks:
  - {name: hmux18, problem: hierarchical-multiplexer, bits: 18}
  - {name: hcarry18, problem: hierarchical-carry, bits: 18}
