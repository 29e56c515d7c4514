title: The 33-bit hierarchical multiplexer
topic: Beyond the paper
description: Eleven parity blocks. Two smaller tasks find the first six, and their shape fits the rest.
trials: 40000
pace: 800
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
  - {name: hmux18, problem: hierarchical-multiplexer, bits: 18, parameters: {population: 5000}}
  - {name: hmux33, problem: hierarchical-multiplexer, bits: 33, parameters: {population: 20000}}
