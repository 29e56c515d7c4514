title: "Lesson 12: who is related to whom?"
description: Three measures of one thing. The paper's RelSS, our evidence, and the benefit that can be measured.
seed: 1
trials: 14000
pace: 500
inputs: [a, b, c, d, e, f, g, h, i, j]
tasks:
  - {name: odd, formula: a ^ b ^ c ^ d}
  - {name: gate, formula: (a ^ b ^ c ^ d) & e & f, starts_at: 7000, examples: 120}
  - {name: either, formula: g & h | i & j, starts_at: 7000}
tour:
  - task: odd
    pause: true
    say: >
      odd learns first. Then gate, which needs odd's answer, starts with only 120 examples to learn
      from. either has nothing to do with them.
  - highlight: relatedness
    choices: [near 1, about a half, near 0]
    answer: 3
    say: >
      RelSS, the paper's measure, asks how many CFs two tasks both list. What will it read from odd
      to gate?
  - when: solved
    task: gate
    highlight: relatedness
    open: zoom
    reveal: true
    pause: true
    say: >
      RelSS is {relss:odd,gate}, as gate lists odd's answer only inside a larger CF. Evidence asks
      how much of gate's mistakes odd explained, and finds the link.
  - when: end
    task: gate
    highlight: relatedness
    say: >
      Things to try: press f twice for measured benefit, which runs it all again with each task
      silent in turn. Which of the two measures foretold it?
