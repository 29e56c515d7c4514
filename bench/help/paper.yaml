title: By the paper's method
trials: 18000
inputs: [a, b, c, d, e, f, g, h, i, x, y]
transfer: relatedness
tasks:
  - {name: veteran, formula: "mux(a^b^c, d^e^f, g^h^i)"}
  - {name: idler, formula: x & y}
  - {name: rookie, formula: "maj(a^b^c, d^e^f, g^h^i)", starts_at: 9000}
