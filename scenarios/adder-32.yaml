title: The 32-bit adder
topic: Beyond the paper
description: A task for each digit of a sum. Each solved one becomes a concept for the next, and they fall like dominoes.
trials: 40000
pace: 600
parameters: {rest: 8}
tasks:
  - {problem: adder, from: 2, bits: 64}
