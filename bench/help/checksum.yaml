title: Two checksums
trials: 18000
inputs: [a, b, c, d, e, f, g, h, mode, on]
tasks:
  - {name: head, formula: a^b^c^d^e}
  - {name: tail, formula: "f & g | h"}
  - {name: valid, formula: "mux(mode, head, tail)", starts_at: 10000}
