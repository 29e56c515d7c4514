inputs: [{name: x, bits: 4}, {name: y, bits: 4}, {name: u, bits: 4}, {name: v, bits: 4}]
tasks:
  - {name: near, formula: abs(x - u) + abs(y - v) <= 6}
  - {name: far, formula: abs(x - u) + abs(y - v) > 15, starts_at: 8000}
  - {name: same_colour, formula: (x + y + u + v) % 2 == 0}
