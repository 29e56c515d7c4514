title: A small arithmetic unit
topic: Your own problem
description: Add or subtract two numbers of four bits, with a task for each bit of the result.
trials: 10000
pace: 400
inputs: [subtract, {name: a, bits: 4}, {name: b, bits: 4}]
tasks:
  - {name: out, formula: a + b - 2 * subtract * b}
