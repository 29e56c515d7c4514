title: "Lesson 7: which task helps?"
description: A second answer to which tasks belong together, from MTL-ASELM, beside mXOF's.
seed: 1
trials: 9000
recipe: classic
pace: 300
data: {shipped: logic-domain, target: [main, sec1, sec2, sec3], thresholds: 1}
tour:
  - highlight: accuracy
    task: main
    pause: true
    say: >
      Seven inputs lie between 0 and 1. Main is true when x1 or x2 is high, and x3 or x4 is too.
      The other three tasks slide that formula along, by one, two and three inputs.
  - choices: ["sec1, the nearest", "sec2, which also needs x3 or x4", all three]
    answer: 2
    say: >
      The second paper's method, MTL-ASELM, picks the tasks that should share a neural network
      with main. Which will it pick?
  - open: aselm
    task: main
    reveal: true
    pause: true
    say: >
      Go through its stages with the arrows. Of 1,023 neurons it keeps two, 194 and 768, and it
      selects sec2 alone. Then Space lets mXOF try.
  - at: 7000
    highlight: relatedness
    pause: true
    say: >
      mXOF goes by shared CFs, not by labels. RelSS to main is {relss:sec1,main} from sec1,
      {relss:sec3,main} from sec3, and {relss:sec2,main} from sec2.
  - when: end
    say: >
      Things to try: press a, and Tab to make each task the main one. Its last stage sets the
      two answers side by side. Where do they disagree, and why?
