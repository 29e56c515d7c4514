title: The 33-bit hierarchical multiplexer
topic: Beyond the paper
description: Eleven parity blocks. The smallest task finds the first three, and their shape fits the rest.
trials: 14000
pace: 400
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
  - {name: hmux18, problem: hierarchical-multiplexer, bits: 18, parameters: {population: 5000}}
  - {name: hmux33, problem: hierarchical-multiplexer, bits: 33, parameters: {population: 20000}}
