title: Three kitchen chores
trials: 18000
inputs: [oven, timer, door, tap, plug, soap, milk, eggs, bread]
tasks:
  - {name: burn, formula: oven & !timer & !door}
  - {name: flood, formula: tap & plug | soap & tap, starts_at: 4000}
  - {name: shop, formula: "!milk | !eggs & !bread", starts_at: 8000}
