title: A stairwell with a switch on each of six floors
description: The timer is a rare class that is built on the lamp. The lift has nothing to do with it.
trials: 40000
x-noise: &noise 0
inputs: [night, floor0, floor1, empty, floor2, floor3, drill, smoke, floor4, called, floor5, jammed, heavy, open]
parts:
  lit: floor0 ^ floor1 ^ floor2 ^ floor3 ^ floor4 ^ floor5
tasks:
  - {name: lamp, formula: lit, bits: 14, noise: *noise}
  - {name: timer, formula: "empty & lit & !night", bits: 14, noise: *noise, starts_at: 10000}
  - {name: exit_sign, formula: "mux(drill, lit, smoke)", bits: 14, noise: *noise, starts_at: 10000}
  - {name: lift, formula: "called & !jammed & !(heavy & open)", bits: 14, noise: *noise, starts_at: 10000}
