title: A ladder to parity 64
topic: Beyond the paper
description: Twenty-one parity tasks, three bits apart. Each builds on the answer below it.
trials: 20000
pace: 500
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
  - {name: parity43, problem: even-parity, bits: 43}
  - {name: parity46, problem: even-parity, bits: 46}
  - {name: parity49, problem: even-parity, bits: 49}
  - {name: parity52, problem: even-parity, bits: 52}
  - {name: parity55, problem: even-parity, bits: 55}
  - {name: parity58, problem: even-parity, bits: 58}
  - {name: parity61, problem: even-parity, bits: 61}
  - {name: parity64, problem: even-parity, bits: 64}
