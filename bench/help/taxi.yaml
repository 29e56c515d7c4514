title: Taxi fares
trials: 18000
inputs: [{name: km, bits: 4}, {name: wait, bits: 4}, {name: cash, bits: 5}, night, card]
tasks:
  - {name: long, formula: km + wait >= 18}
  - {name: dark, formula: night & !card}
  - {name: surcharge, formula: km + wait >= 18 & night, starts_at: 8000}
  - {name: short, formula: km + wait <= 7, starts_at: 8000}
