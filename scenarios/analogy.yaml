title: One shape, six times
topic: Beyond the paper
description: A tiny task finds the parity of three bits, and analogy fits it to each block of a large one.
trials: 8000
pace: 300
transfer: analogy
parameters: {population: 5000}
tasks:
  - {problem: even-parity, bits: 3}
  - {problem: hierarchical-multiplexer, bits: 18}
