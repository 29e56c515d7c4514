title: "Lesson 10: a new digit"
description: Our extension. Nine digits are learned, and the tenth arrives with only five examples.
seed: 1
trials: 12000
pace: 400
parameters: {neurons: false}
data: {shipped: digits, target: digit, shape: 8x8}
tasks:
  - {classes: ["0"]}
  - {classes: ["1"]}
  - {classes: ["2"]}
  - {classes: ["3"]}
  - {classes: ["4"]}
  - {classes: ["5"]}
  - {classes: ["6"]}
  - {classes: ["7"]}
  - {classes: ["8"]}
  - {classes: ["9"], examples: 5, starts_at: 8000}
tour:
  - open: task
    task: "3"
    pause: true
    say: >
      This is a handwritten 3, of 8 pixels by 8. Each digit has a task, whose rules test
      a few pixels. Nine start now; the 9 comes later, with five examples.
  - choices: ["yes: strokes are shared", "no: they never saw one"]
    answer: 1
    say: >
      In our shared read-out, every task may use every task's rules. The twin has only its own.
      Can rules about other digits help to find a 9?
  - at: 7750
    open: confusion
    pause: true
    say: >
      Until trial 8,000 the read-out has never heard of a 9, and takes each held-out 9 for
      something else. Then the five examples come: watch the bottom row.
  - when: end
    task: "9"
    open: task
    reveal: true
    pause: true
    say: >
      The second bold line counts the held-out 9s that the read-out finds with everyone's rules,
      and alone. The first is of the 9's own rules, by their vote.
  - when: end
    say: >
      Things to try: press 2, f and z, and read down column 9 for whose rules it draws on. Copy this lesson
      with mxof list, and give it 1 example, or 20.
