title: A parity that is too far
trials: 18000
inputs: [a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p]
tasks:
  - {name: pair, formula: a & b}
  - {name: huge, formula: a^b^c^d^e^f^g^h^i^j^k^l^m^n^o^p, starts_at: 4000}
  - {name: other, formula: "mux(n, o, p)", starts_at: 4000}
