title: A sheet of your own
topic: Type your own
description: Type a task's formula, and watch it being learned, with help from the others and without.
trials: 10000
pace: 2000
inputs: [up, down, hall, attic, shed, day, away, {name: hour, range: [0, 23]}]
tasks:
  - {name: lamp, formula: up ^ down ^ hall ^ attic ^ shed}
  - {name: waste, formula: lamp & day & away, starts_at: 6000}
