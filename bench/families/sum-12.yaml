title: The thirteen bits of a sum of two numbers of twelve
trials: 30000
x-noise: &noise 0
inputs: [{name: stock, bits: 12}, {name: delivery, bits: 12}]
tasks:
  - {name: total, formula: stock + delivery, noise: *noise}
