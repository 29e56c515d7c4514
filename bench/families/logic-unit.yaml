title: Six bits of a unit that subtracts, or gives NAND, XNOR or OR
description: The inputs are single bits, and each bit of a difference needs the borrow from those below it.
trials: 40000
x-noise: &noise 0
inputs: [x0, x1, x2, x3, x4, x5, y0, y1, y2, y3, y4, y5, high, low]
parts:
  borrow1: "!x0 & y0"
  borrow2: maj(!x1, y1, borrow1)
  borrow3: maj(!x2, y2, borrow2)
  borrow4: maj(!x3, y3, borrow3)
  borrow5: maj(!x4, y4, borrow4)
tasks:
  - {name: r0, bits: 14, noise: *noise, formula: "mux(high, low, x0 ^ y0, !(x0 & y0), !(x0 ^ y0), x0 | y0)"}
  - {name: r1, bits: 14, noise: *noise, formula: "mux(high, low, x1 ^ y1 ^ borrow1, !(x1 & y1), !(x1 ^ y1), x1 | y1)"}
  - {name: r2, bits: 14, noise: *noise, formula: "mux(high, low, x2 ^ y2 ^ borrow2, !(x2 & y2), !(x2 ^ y2), x2 | y2)"}
  - {name: r3, bits: 14, noise: *noise, formula: "mux(high, low, x3 ^ y3 ^ borrow3, !(x3 & y3), !(x3 ^ y3), x3 | y3)"}
  - {name: r4, bits: 14, noise: *noise, formula: "mux(high, low, x4 ^ y4 ^ borrow4, !(x4 & y4), !(x4 ^ y4), x4 | y4)"}
  - {name: r5, bits: 14, noise: *noise, formula: "mux(high, low, x5 ^ y5 ^ borrow5, !(x5 & y5), !(x5 ^ y5), x5 | y5)"}
