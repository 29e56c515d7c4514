title: Comparing numbers
topic: Your own problem
description: Three questions about numbers of six bits. The answers come out in the same words.
trials: 5000
pace: 200
parameters: {patience: 0}
inputs: [{name: a, bits: 6}, {name: b, bits: 6}, {name: c, bits: 6}]
tasks:
  - {name: same, formula: a == b}
  - {name: larger, formula: a > b}
  - {name: between, formula: a > b & b > c}
