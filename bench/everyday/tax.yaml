inputs: [{name: salary, range: [0, 120]}, {name: bonus, range: [0, 30]}, {name: children, range: [0, 5]}, married]
tasks:
  - {name: taxed, formula: salary + bonus > 45}
  - {name: relief, formula: salary + bonus - 8 * children <= 30, starts_at: 8000}
  - {name: allowance, formula: married & !taxed, starts_at: 8000}
