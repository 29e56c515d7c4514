title: The 37-bit multiplexer
description: Five address bits choose one of 32 data bits. One task, on the fast recipe.
trials: 100000
pace: 2000
parameters: {population: 5000}
tasks:
  - {name: mux37, problem: multiplexer, bits: 37}
