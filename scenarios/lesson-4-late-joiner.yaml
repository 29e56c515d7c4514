title: "Lesson 4: a late joiner"
description: A new task joins two that have finished learning. See what it inherits.
seed: 1
trials: 24000
recipe: classic
transfer: relatedness
pace: 500
tasks:
  - {name: hmajority9, problem: hierarchical-majority-on, bits: 9}
  - {name: hcarry12, problem: hierarchical-carry, bits: 12}
  - {name: newcomer, problem: hierarchical-multiplexer, bits: 9, starts_at: 12000}
tour:
  - open: task
    task: newcomer
    pause: true
    say: >
      This newcomer will join at trial 12,000. Two other tasks, built on the same blocks, start
      now. They trade by the paper's method.
  - highlight: accuracy
    choices: ["yes: their lists stay", "no: they have stopped learning"]
    answer: 1
    say: >
      Its twin joins at the same moment, but learns alone. By then the old tasks will have
      finished. Can they still help?
  - when: joined
    task: newcomer
    highlight: lists
    open: zoom
    pause: true
    say: >
      The newcomer joins with nothing but its {list-size:newcomer} raw bits. Both older tasks
      already list the three blocks that it needs.
  - when: adopted
    task: newcomer
    highlight: transfers
    pause: true
    say: >
      By trial {trial}, the newcomer has adopted a CF that an older task built. Whatever it
      adopts is shared, which raises their relatedness, which brings more offers.
  - when: solved
    task: newcomer
    highlight: accuracy
    reveal: true
    pause: true
    say: >
      The newcomer is solved after {solved:newcomer} of its own trials, when its twin is at
      {twin-accuracy:newcomer}. Old tasks are a library for new ones.
  - when: end
    say: >
      Things to try: press w and a to add a task of your own, such as (D0 ^ D1 ^ D2) & (D6 ^ D7 ^ D8),
      or to change the problem of an old one. Or go back to before trial 12,000, and retire the
      teachers with d.
