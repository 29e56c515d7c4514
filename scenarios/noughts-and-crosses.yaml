title: Noughts and crosses
topic: Your own problem
description: Has X a line? Tasks that know rows, columns and diagonals teach the task that must know all three.
trials: 10000
pace: 400
inputs: [{name: x, shape: 3x3}]
tasks:
  - {name: row, formula: "x0 & x1 & x2 | x3 & x4 & x5 | x6 & x7 & x8"}
  - {name: column, formula: "x0 & x3 & x6 | x1 & x4 & x7 | x2 & x5 & x8"}
  - {name: diagonal, formula: "x4 & (x0 & x8 | x2 & x6)"}
  - name: wins
    starts_at: 6000
    examples: 100
    formula: >
      x0 & x1 & x2 | x3 & x4 & x5 | x6 & x7 & x8 | x0 & x3 & x6 | x1 & x4 & x7 | x2 & x5 & x8 |
      x4 & (x0 & x8 | x2 & x6)
