title: Carry beside parity
topic: The paper's transfer
description: >
  Two tasks with little in common. Their relatedness falls as they learn, and transfer fades with it.
  This is Figure 8 of the paper.
seed: 1
trials: 60000
recipe: classic
transfer: relatedness
pace: 1000
tasks:
  - {name: carry10, problem: carry, bits: 10}
  - {name: parity11, problem: even-parity, bits: 11}
