title: Numbers with nothing in common
trials: 18000
inputs: [{name: age, bits: 5}, {name: floor, bits: 4}, {name: hour, bits: 4}, lift, open]
tasks:
  - {name: adult, formula: age >= 18}
  - {name: stairs, formula: floor <= 2 | !lift, starts_at: 5000}
  - {name: lunch, formula: hour == 12 & open, starts_at: 9000}
