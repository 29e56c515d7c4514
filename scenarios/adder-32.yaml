title: The 32-bit adder
topic: Beyond the paper
description: A task for each digit of a sum. Their answers come to stand on one chain of carries; press n.
trials: 12000
pace: 300
parameters: {rest: 8}
tasks:
  - {problem: adder, from: 2, bits: 64}
