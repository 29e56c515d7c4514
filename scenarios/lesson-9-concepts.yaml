title: "Lesson 9: concepts"
description: Our extension. Each digit of a sum is built on those before it, so that even the last has a short answer.
seed: 2
trials: 8000
pace: 300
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
    task: sum2
    highlight: accuracy
    open: zoom
    pause: true
    say: >
      The first answers are now concepts for the others. Each is worked out from the bits by
      what was learned: no task is ever told another's true digit.
  - when: end
    task: sum7
    open: network
    reveal: true
    pause: true
    say: >
      Even the last is short: it stands on earlier digits, and on carries, which became shared
      parts. {solved-count} tasks are solved, against {twin-solved-count} of the twins.
  - when: end
    task: sum7
    open: network
    say: >
      Things to try: choose a part, press Enter for its tree, and Enter again to unfold it. Then
      run "mxof adder-32".
