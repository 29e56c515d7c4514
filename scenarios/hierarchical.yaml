title: Three hierarchical problems
topic: The paper's transfer
description: >
  All three are built on 3-bit parity blocks, so what one finds helps the others.
  This is Figure 3 of the paper.
seed: 1
trials: 20000
recipe: classic
transfer: relatedness
pace: 400
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
  - {name: hmajority9, problem: hierarchical-majority-on, bits: 9}
  - {name: hcarry12, problem: hierarchical-carry, bits: 12}
