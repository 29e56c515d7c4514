title: A ladder of gates
trials: 18000
inputs: [a, b, c, d, e, f, g, h, i, j]
tasks:
  - {name: seed, formula: a | b}
  - {name: stem, formula: (a | b) ^ c ^ d ^ e ^ f, starts_at: 2000}
  - {name: leaf, formula: stem & g & !h, starts_at: 11000}
  - {name: weed, formula: i ^ j, starts_at: 11000}
