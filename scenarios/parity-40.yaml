title: A ladder to parity 40
topic: Beyond the paper
description: Thirteen parity tasks, three bits apart. Each hands its XOR up to the next.
trials: 12000
pace: 400
tasks:
  - {name: parity4, problem: even-parity, bits: 4}
  - {name: parity7, problem: even-parity, bits: 7}
  - {name: parity10, problem: even-parity, bits: 10}
  - {name: parity13, problem: even-parity, bits: 13}
  - {name: parity16, problem: even-parity, bits: 16}
  - {name: parity19, problem: even-parity, bits: 19}
  - {name: parity22, problem: even-parity, bits: 22}
  - {name: parity25, problem: even-parity, bits: 25}
  - {name: parity28, problem: even-parity, bits: 28}
  - {name: parity31, problem: even-parity, bits: 31}
  - {name: parity34, problem: even-parity, bits: 34}
  - {name: parity37, problem: even-parity, bits: 37}
  - {name: parity40, problem: even-parity, bits: 40}
