title: "Welcome: learning from others"
description: One minute on what transfer is. A task that gets help takes off, and its twin is left behind.
seed: 1
trials: 16000
pace: 500
parameters: {population: 5000}
tasks:
  - {name: small, problem: hierarchical-multiplexer, bits: 9}
  - {name: large, problem: hierarchical-multiplexer, bits: 18, starts_at: 6000}
tour:
  - open: task
    task: large
    pause: true
    say: >
      A learner is shown 18 bits, guesses 0 or 1, and is told if it was right. It must find the
      pattern on the left, in which each pixel is one input. So far its own map is blank.
  - highlight: accuracy
    choices: [done too, half-way, still guessing]
    answer: 3
    say: >
      A smaller puzzle of the same kind goes first. The large learner may borrow its ideas; its
      twin may not. When the large one is done, where will the twin be?
  - when: joined
    task: large
    open: task
    pause: true
    say: >
      The small one has found that bits matter in threes. Now the large one starts. Watch its
      middle map.
  - when: solved
    task: large
    open: charts
    reveal: true
    pause: true
    say: >
      Solved in {solved:large} trials. Its twin saw the very same examples, and is at
      {twin-accuracy:large}, near a coin toss. That is transfer: what one task has learned makes
      another easy.
  - when: end
    highlight: accuracy
    say: >
      Things to try: press PgDn for the first lesson, or m for the menu. Enter always asks why,
      and ? explains what you see.
