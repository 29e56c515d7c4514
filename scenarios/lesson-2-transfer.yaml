title: "Lesson 2: related tasks"
description: Three tasks share hidden building blocks. See relatedness steer CFs from one to another.
seed: 5
trials: 18000
recipe: classic
pace: 400
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
  - {name: hmajority9, problem: hierarchical-majority-on, bits: 9}
  - {name: hcarry12, problem: hierarchical-carry, bits: 12}
tour:
  - pause: true
    highlight: accuracy
    say: >
      Three different problems, each secretly built on 3-bit parity blocks. Each task also has a
      twin, with the same seed and data, that learns alone. Does trading CFs beat that?
  - at: 2000
    pause: true
    highlight: relatedness
    say: >
      Relatedness is the share of one task's list, by fitness, that another lists too. From hmux9
      to hcarry12 it is {relss:hmux9,hcarry12}. The higher it is, the more often the first may
      offer its CFs to the second. Enter on a cell works it out.
  - when: adopted
    task: hcarry12
    cf: D3 ^ D4 ^ D5
    pause: true
    highlight: transfers
    say: >
      hcarry12 has just adopted the block D3 ^ D4 ^ D5 from another task, instead of building it.
      Enter on a transfer shows why it was offered, and what became of it.
  - when: solved
    task: hmux9
    pause: true
    highlight: lists
    say: >
      hmux9 is solved. The marks in the lists show what the tasks have in common: all three now
      list the same three parity blocks (z shows more). hcarry12 needs a fourth, which it must find by itself.
  - when: solved
    task: hcarry12
    pause: true
    highlight: accuracy
    say: >
      hcarry12 is solved after {solved:hcarry12} trials, while its twin is still at
      {twin-accuracy:hcarry12}. The hardest task gains most, because the others do part of its
      search.
  - when: end
    say: >
      The twin needed {twin-solved:hcarry12} trials. But one seed is an anecdote. Things to try:
      press R for other seeds; run "mxof compare hierarchical" for thirty; go back with Home,
      and switch transfer off with w.
