title: "Lesson 8: analogy"
description: Our extension. One small idea is reused on inputs that its inventor never saw.
seed: 3
trials: 6000
pace: 240
transfer: analogy
parameters: {population: 5000}
tasks:
  - {name: parity3, problem: even-parity, bits: 3}
  - {name: hmux18, problem: hierarchical-multiplexer, bits: 18}
tour:
  - open: task
    task: hmux18
    pause: true
    say: >
      This task has six blocks of three bits. Its only companion knows just the first block. By
      the paper's method, a CF stays on the inputs where it was built.
  - highlight: lists
    choices: [one, two, all six]
    answer: 3
    say: >
      Analogy, our extension, tries the shape of an answer on other inputs. With how many of the six blocks
      can parity3 help now?
  - when: adopted
    task: hmux18
    open: transfer
    pause: true
    say: >
      hmux18 tried the shape of D0 ^ D1 ^ D2 on other inputs, against its own examples. It joined
      the copies that told it most into this one formula.
  - when: solved
    task: hmux18
    highlight: lists
    open: zoom
    reveal: true
    pause: true
    say: >
      Solved in {solved:hmux18} trials, with one shape in six places. The twin must find each
      block afresh, and is at {twin-accuracy:hmux18}.
  - when: end
    say: >
      Things to try: in panel 4, press Enter to see why the formula was taken. Then run
      "mxof hierarchical-60", where one shape serves twenty times.
