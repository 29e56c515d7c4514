title: "Welcome: learning from others"
description: One minute on what transfer is. A learner that gets help takes off, and its twin is left behind.
seed: 1
trials: 14000
pace: 550
inputs: [up, down, hall, attic, cellar, day, away, snow, hail, gale, mild]
tasks:
  - {name: lamp, formula: up ^ down ^ hall ^ attic ^ cellar}
  - {name: waste, formula: lamp & day & away, starts_at: 6000}
  - {name: coat, formula: snow & gale | hail & !mild, starts_at: 6000}
tour:
  - task: lamp
    highlight: accuracy
    open: zoom
    pause: true
    say: >
      Five switches work one lamp, and flipping any of them changes it. A learner must tell from
      examples when it is on. Press Space, and watch it climb from guessing.
  - when: joined
    task: waste
    highlight: accuracy
    open: zoom
    pause: true
    choices: [sooner, no sooner, later]
    answer: 1
    say: >
      A second learner must tell when the lamp is wasted: on, by day, with nobody home. It may
      borrow from the first. Its twin, an exact copy, learns alone. Will it finish sooner than the twin?
  - when: solved
    task: waste
    highlight: accuracy
    open: zoom
    reveal: true
    pause: true
    say: >
      It tested lamp's answer, found that it fitted, and took it. It has made {mistakes:waste} mistakes,
      and its twin, in grey, {twin-mistakes:waste} on the same examples. That is transfer.
  - at: 11000
    task: coat
    highlight: accuracy
    open: zoom
    pause: true
    say: >
      The third learner decides when to wear a coat. Nothing about the lamp explained its mistakes,
      so it took nothing, and lost nothing.
  - when: end
    task: waste
    open: what-if
    say: >
      Things to try: change one formula. Press Enter, make it "lamp & !day", and press Enter again.
      Watch the curve dip, and recover.
