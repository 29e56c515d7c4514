title: "Welcome: learning from others"
description: One minute on what transfer is. A learner that gets help takes off, and its twin is left behind.
seed: 1
trials: 14000
pace: 550
inputs: [up, down, hall, attic, cellar, day, away, snow, hail, gale, mild]
tasks:
  - {name: lamp, formula: up ^ down ^ hall ^ attic ^ cellar}
  - {name: waste, formula: (up ^ down ^ hall ^ attic ^ cellar) & day & away, starts_at: 6000}
  - {name: coat, formula: snow & gale | hail & !mild, starts_at: 6000}
tour:
  - task: lamp
    pause: true
    say: >
      Five switches work one lamp, and flipping any of them changes it. A learner must tell from
      examples when it is on. Press Space, and watch it climb from guessing.
  - when: joined
    task: waste
    pause: true
    choices: [sooner, no sooner, later]
    answer: 1
    say: >
      A second learner must tell when the lamp is wasted: on, by day, with nobody home. It may
      borrow from the first. Its twin may not. Will it finish sooner than the twin?
  - when: solved
    task: waste
    reveal: true
    pause: true
    say: >
      It tested lamp's answer against its own mistakes, and took it. It is done in
      {solved:waste} examples. Its twin, in grey, saw the same ones. That is transfer.
  - at: 11000
    task: coat
    pause: true
    say: >
      The third learner decides when to wear a coat. Nothing about the lamp explained its mistakes,
      so it took nothing, and lost nothing.
  - when: end
    task: waste
    say: >
      Things to try: write your own. Run "mxof list stairs > mine.yaml", change the formulas, and
      run "mxof mine.yaml". Or press PgDn for the first lesson. Enter always asks why.
