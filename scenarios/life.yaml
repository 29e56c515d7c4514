title: Conway's Game of Life
topic: Your own problem
description: Does the middle cell live on? The learner finds that what matters is how many cells are alive.
trials: 5000
pace: 200
parameters: {patience: 0}
inputs: [{name: cell, shape: 3x3}]
tasks:
  - {name: born, formula: "count(cell) == 3 & !cell4"}
  - {name: alive, formula: "count(cell) == 3 | cell4 & count(cell) == 4"}
