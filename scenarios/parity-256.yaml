title: A ladder to parity 256
topic: Beyond the paper
description: Each task is twice as wide as the last, so two copies of the last one's answer solve it.
trials: 20000
pace: 500
parameters: {rest: 8}
tasks:
  - {problem: even-parity, bits: 4}
  - {problem: even-parity, bits: 8}
  - {problem: even-parity, bits: 16}
  - {problem: even-parity, bits: 32}
  - {problem: even-parity, bits: 64}
  - {problem: even-parity, bits: 128}
  - {problem: even-parity, bits: 256}
