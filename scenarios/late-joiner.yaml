title: A late joiner
topic: The paper's transfer
description: >
  Two tasks learn their building blocks first. A harder one joins at trial 6,000 and inherits them.
seed: 1
trials: 30000
recipe: classic
transfer: relatedness
pace: 500
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
  - {name: hmajority9, problem: hierarchical-majority-on, bits: 9}
  - {name: hcarry12, problem: hierarchical-carry, bits: 12, starts_at: 6000}
