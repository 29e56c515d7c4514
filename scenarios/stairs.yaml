title: A staircase light
topic: Beyond the paper
description: Five switches work one lamp. Two later tasks need that lamp, and the third has nothing to do with it.
trials: 14000
pace: 500
inputs: [up, down, hall, attic, cellar, day, away, locked, motion, snow, hail, gale, mild]
parts:
  lit: up ^ down ^ hall ^ attic ^ cellar
tasks:
  - {name: bulb, formula: lit, bits: 13}
  - {name: waste, formula: lit & day & away, bits: 13, starts_at: 8000}
  - {name: alarm, formula: "mux(locked, motion, lit)", bits: 13, starts_at: 8000}
  - {name: coat, formula: "snow & gale | hail & !mild", bits: 13, starts_at: 8000}
