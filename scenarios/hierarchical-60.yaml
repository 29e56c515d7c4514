title: The 60-bit hierarchical multiplexer
topic: Beyond the paper
description: Twenty parity blocks. A 9-bit task shows their shape, and auditions find where it fits. Alone it stays at chance.
trials: 20000
pace: 600
parameters: {population: 5000, rest: 8}
tasks:
  - {problem: hierarchical-multiplexer, bits: 9}
  - {problem: hierarchical-multiplexer, bits: 60}
