title: "Lesson 4: a late joiner"
description: A new task joins two that have finished learning. See what it inherits.
seed: 1
trials: 24000
recipe: classic
pace: 500
tasks:
  - {name: hmajority9, problem: hierarchical-majority-on, bits: 9}
  - {name: hcarry12, problem: hierarchical-carry, bits: 12}
  - {name: newcomer, problem: hierarchical-multiplexer, bits: 9, starts_at: 12000}
tour:
  - pause: true
    highlight: accuracy
    say: >
      Two tasks start now. A third, built on the same parity blocks, will join at trial 12,000.
      Will it have to find those blocks all over again?
  - when: joined
    task: newcomer
    pause: true
    highlight: lists
    say: >
      The newcomer joins with nothing but its {list-size:newcomer} raw bits. Both older tasks
      already list the three blocks that it needs.
  - when: adopted
    task: newcomer
    pause: true
    highlight: transfers
    say: >
      By trial {trial}, the newcomer has adopted a CF that an older task built. Whatever it
      adopts is shared, which raises their relatedness, which brings more offers.
  - when: solved
    task: newcomer
    pause: true
    highlight: accuracy
    say: >
      The newcomer is solved after {solved:newcomer} of its own trials. Its twin, which joined at
      the same moment but learns alone, is at {twin-accuracy:newcomer}.
  - when: end
    say: >
      The twin took {twin-solved:newcomer}. Things to try: use w to add a task of your own, such as
      (D0 ^ D1 ^ D2) & (D6 ^ D7 ^ D8). Or go back to before trial 12,000, and retire the teachers.
