title: "Lesson 9: concepts"
description: Our extension. Each digit of a sum is built on the one before, and the tasks fall like dominoes.
seed: 2
trials: 16000
pace: 500
transfer: relatedness
concepts: true
tasks:
  - {problem: adder, from: 2, bits: 16}
tour:
  - open: task
    task: sum7
    pause: true
    say: >
      Eight tasks each learn one digit of the sum of two numbers. This is the last, which
      depends on all 16 inputs, through the carry.
  - highlight: accuracy
    choices: [under ten inputs, all 16, about 50]
    answer: 1
    say: >
      With concepts, our extension, a solved task's whole answer becomes one new input for the
      others. How long will the formula for sum7 be?
  - when: solved
    task: sum5
    highlight: accuracy
    open: zoom
    pause: true
    say: >
      The first tasks are solved, and have become concepts for the later ones. Each is worked out from the bits by
      what was learned: no task is ever told the true digits.
  - when: end
    task: sum7
    open: network
    reveal: true
    pause: true
    say: >
      Each answer stands on earlier ones, so even the last is short. {solved-count} tasks are
      solved, against {twin-solved-count} of the twins.
  - when: end
    task: sum7
    say: >
      Things to try: open sum7 with Enter, choose "The answer", and press Enter to unfold its
      concepts. Then run "mxof adder-32".
