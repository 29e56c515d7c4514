title: "Lesson 3: unrelated tasks"
description: Two tasks with nothing to share. See why they look related at first, and why that does no harm.
seed: 5
trials: 40000
recipe: classic
transfer: relatedness
pace: 800
tasks:
  - {name: carry10, problem: carry, bits: 10}
  - {name: parity11, problem: even-parity, bits: 11}
tour:
  - open: task
    task: carry10
    pause: true
    say: >
      This task asks whether a sum overflows. It will learn beside one that asks
      whether the number of 1s is even. They have no building block in common.
  - highlight: relatedness
    choices: [help both, make little difference, ruin both]
    answer: 2
    say: >
      Yet relatedness from carry10 to parity11 is {relss:carry10,parity11}, since both lists
      start as the raw bits. So they will trade. What will that do to them?
  - at: 3000
    highlight: transfers
    pause: true
    say: >
      So they trade, and some CFs are adopted. Adopted does not mean useful: a CF is only
      a suggestion, and bad rules die.
  - when: solved
    task: parity11
    at: 30000
    highlight: relatedness
    pause: true
    say: >
      parity11 has solved its problem with one large XOR, which is no use for adding.
      Relatedness from it has fallen to {relss:parity11,carry10}, so by the paper's rule it
      offers nothing more.
  - when: end
    highlight: accuracy
    reveal: true
    pause: true
    say: >
      Trials to solve, together and alone: carry10 {solved:carry10} and {twin-solved:carry10};
      parity11 {solved:parity11} and {twin-solved:parity11}. Differences of this size are
      ordinary luck between seeds.
  - when: end
    say: >
      Things to try: press c to watch relatedness fall. Run "mxof compare carry-parity" to look
      for harm over 30 seeds. Go back, and press w and a to add even-parity 8: which task is it related
      to?
