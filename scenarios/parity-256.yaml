title: A ladder to parity 256
topic: Beyond the paper
description: Each task is twice as wide as the last, whose answer is half of its own and shows the shape of the rest.
trials: 8000
pace: 300
parameters: {rest: 8}
tasks:
  - {problem: even-parity, bits: 4}
  - {problem: even-parity, bits: 8}
  - {problem: even-parity, bits: 16}
  - {problem: even-parity, bits: 32}
  - {problem: even-parity, bits: 64}
  - {problem: even-parity, bits: 128}
  - {problem: even-parity, bits: 256}
