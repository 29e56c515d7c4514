title: "Lesson 13: eight clinics"
description: Our extension. One question is asked in eight places, and the data says who should learn from whom.
seed: 1
trials: 3000
pace: 120
data: {shipped: clinics, target: outcome, tasks_by: clinic, holdout: 0.85}
tour:
  - pause: true
    say: >
      Eight made-up clinics each ask who will get well. Each has only 30 patients to learn from. They could each
      learn alone, or pour all their records into one pool.
  - choices: [alone, one pool, something between]
    answer: 3
    say: >
      They do not know it, but they see two strains of the illness. A dose that cures one makes the
      other worse. What will predict best?
  - at: 2500
    highlight: relatedness
    open: zoom
    reveal: true
    pause: true
    say: >
      Agreement compares what the clinics learn alone. The two blocks are the two strains, and each
      clinic draws most on its own. That takes no bred rule.
  - when: end
    highlight: transfers
    say: >
      Things to try: "mxof rules lesson-13-sites" says what holds everywhere, and "mxof compare
      lesson-13-sites --vary examples=10,20,30" shows when sharing pays.
