title: "Lesson 3: unrelated tasks"
description: Two tasks with nothing to share. See why they look related at first, and why that does no harm.
seed: 5
trials: 40000
recipe: classic
pace: 800
tasks:
  - {name: carry10, problem: carry, bits: 10}
  - {name: parity11, problem: even-parity, bits: 11}
tour:
  - pause: true
    highlight: relatedness
    say: >
      One task adds two numbers, and the other counts ones. Yet RelSS from carry10 to parity11 is
      {relss:carry10,parity11}. Both lists start as the raw bits, so the tasks look alike only
      because neither knows anything.
  - at: 3000
    pause: true
    highlight: transfers
    say: >
      So they trade: carry10 has received {received:carry10} CFs. But a received CF is only a
      suggestion. It must make good rules to be adopted, and most of them never are.
  - when: solved
    task: parity11
    at: 30000
    pause: true
    highlight: relatedness
    say: >
      parity11 has solved its problem with one large XOR, which is no use for adding. RelSS from
      it to carry10 has fallen to {relss:parity11,carry10}, below any threshold that Algorithm 1
      can draw, so it offers nothing more.
  - when: end
    pause: true
    highlight: accuracy
    say: >
      Trials to solve, together and alone: carry10 {solved:carry10} and {twin-solved:carry10};
      parity11 {solved:parity11} and {twin-solved:parity11}. Differences of this size are
      ordinary luck between seeds.
  - when: end
    say: >
      Things to try: press c to watch RelSS fall. Run "mxof compare carry-parity" to look for harm
      over thirty seeds. Go back, and use w to add even-parity 8: which task is it related to?
