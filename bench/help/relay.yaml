title: Passed down the family
trials: 18000
inputs: [a, b, c, d, e, f, g, h]
tasks:
  - {name: grandma, formula: "mux(a^b, c^d, e^f)"}
  - {name: mother, formula: grandma, starts_at: 7000}
  - {name: child, formula: grandma ^ g, starts_at: 12000, examples: 60}
