title: "Lesson 12: who helped whom?"
description: Tasks can have much in common and gain nothing from it. The evidence of help is mistakes that were saved.
seed: 1
trials: 12000
pace: 400
inputs: [a, b, c, d, e, f, g, h, i, j]
tasks:
  - {name: odd, formula: a ^ b ^ c ^ d ^ e}
  - {name: gate, formula: (a ^ b ^ c ^ d ^ e) & f, starts_at: 7000}
  - {name: both, formula: g & h}
  - {name: echo, formula: "!(g & h)"}
tour:
  - task: odd
    pause: true
    say: >
      both and echo are one easy problem, with opposite answers. odd is hard, and gate, which
      starts later, has odd's answer as a part.
  - highlight: relatedness
    choices: [both and echo, gate, all three]
    answer: 2
    say: >
      Each task has a twin that learns alone. Which of these will make far fewer mistakes than their twins?
  - at: 4000
    task: echo
    highlight: relatedness
    pause: true
    say: >
      RelSS from both to echo is {relss:both,echo}, yet echo made {mistakes:echo} mistakes, and its
      twin {twin-mistakes:echo}. So easy a task does as well by itself.
  - when: end
    task: gate
    highlight: transfers
    reveal: true
    pause: true
    say: >
      gate made {mistakes:gate} mistakes, and its twin {twin-mistakes:gate}. RelSS says what tasks
      have in common. Help takes more: something that is hard to find alone.
  - when: end
    task: gate
    highlight: relatedness
    say: >
      Things to try: press f for measured benefit, which runs it all again with each task silent in
      turn. Does it bear out the arrow in panel 4?
