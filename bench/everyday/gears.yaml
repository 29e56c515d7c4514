inputs: [{name: p, range: [1, 12]}, {name: q, range: [1, 12]}, {name: r, range: [1, 12]}, {name: s, range: [1, 12]}]
tasks:
  - {name: bigger, formula: p * s > r * q}
  - {name: whole, formula: p % q == 0}
  - {name: equal, formula: p * s == r * q, starts_at: 8000}
