title: The 8-bit adder
topic: Beyond the paper
description: A task for each digit of a sum. No task is asked for a carry, yet the carries become their shared parts; press n.
trials: 8000
pace: 300
parameters: {rest: 8}
tasks:
  - {problem: adder, from: 2, bits: 16}
