title: "Lesson 5: the parity ladder"
description: The paper's rule goes blind between masters and beginners. See probing make an unlearnable task learnable.
seed: 2
trials: 90000
recipe: classic
transfer: relatedness
pace: 1500
tasks:
  - {name: parity5, problem: even-parity, bits: 5}
  - {name: parity8, problem: even-parity, bits: 8}
  - {name: parity11, problem: even-parity, bits: 11}
  - {name: parity14, problem: even-parity, bits: 14}
  - {name: parity17, problem: even-parity, bits: 17}
  - {name: parity20, problem: even-parity, bits: 20}
events:
  - {at: 40000, transfer: probing}
tour:
  - open: task
    task: parity20
    pause: true
    say: >
      Is the number of 1s even? Flip any one bit and the class changes, so a rule that misses
      one of the 20 is no better than a coin. There is no hint of being close.
  - highlight: accuracy
    choices: ["yes: they are the same kind", "no: it will not see the likeness"]
    answer: 2
    say: >
      Five smaller parity tasks learn beside it. Once they are masters, will the paper's rule
      pass their answers up to this beginner?
  - when: solved
    task: parity8
    at: 12000
    highlight: lists
    pause: true
    say: >
      parity8 is solved, and its best CF is {best-cf:parity8}. That is most of the answer to
      parity11, and a good start on parity20.
  - at: 39000
    highlight: relatedness
    reveal: true
    pause: true
    say: >
      But parity20 is still at {accuracy:parity20}. A master lists only its large XOR, which no
      beginner has, so relatedness from parity8 to parity20 is {relss:parity8,parity20} and it
      may offer nothing.
  - at: 40000
    highlight: transfers
    pause: true
    say: >
      Now we switch on probing, our own extension: one pick in ten goes to a random other task,
      however unrelated it looks. Watch each XOR climb to the next rung.
  - when: solved
    task: parity20
    highlight: accuracy
    pause: true
    say: >
      parity20 is solved, at trial {trial}. Its twin is at {twin-accuracy:parity20}: a coin
      toss.
  - when: end
    say: >
      Things to try: press n for what is built on what. Go back to trial 40,000 and retire the
      middle rungs with w and d, or switch transfer to auto, which tests each CF before it is taken.
