title: "Lesson 2: related tasks"
description: Three tasks share hidden building blocks. See relatedness steer CFs from one to another.
seed: 2
trials: 18000
recipe: classic
transfer: relatedness
pace: 400
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
  - {name: hmajority9, problem: hierarchical-majority-on, bits: 9}
  - {name: hcarry12, problem: hierarchical-carry, bits: 12}
tour:
  - open: task
    task: hcarry12
    pause: true
    say: >
      Three different problems are built on the same 3-bit blocks. This is one, and Tab shows
      the others. They trade CFs by the paper's method, mXOF.
  - highlight: accuracy
    choices: [nothing, up to about a quarter, nearly all of them]
    answer: 2
    say: >
      Each task has a twin, with the same examples, that learns alone. How much will trading
      save?
  - at: 2000
    highlight: relatedness
    pause: true
    say: >
      Relatedness is the share of one task's list, by fitness, that another lists too. From
      hmux9 to hcarry12 it is {relss:hmux9,hcarry12}. The higher it is, the more often the first
      may offer CFs.
  - when: adopted
    task: hcarry12
    open: transfer
    pause: true
    say: >
      hcarry12 has just adopted a CF that another task built. This page shows why it was
      offered, and what became of it.
  - when: solved
    task: hmux9
    open: experiment
    pause: true
    say: >
      hmux9 is solved. But one run is an anecdote, so here it is run again, 24 times with the
      others and 24 times without.
  - when: end
    highlight: accuracy
    reveal: true
    pause: true
    say: >
      hcarry12 took {solved:hcarry12} trials, and its twin {twin-solved:hcarry12}. Over many seeds, tasks save
      up to about a quarter. For hcarry12, which needs a fourth block of its own, that varies most.
  - when: end
    say: >
      Things to try: run "mxof compare hierarchical" for 30 seeds. In panel 2, press f to
      measure who really helps whom, and see whether panel 4 was right.
