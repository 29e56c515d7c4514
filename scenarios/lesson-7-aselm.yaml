title: "Lesson 7: which task helps?"
description: A second answer to which tasks belong together, from MTL-ASELM, beside mXOF's.
seed: 1
trials: 9000
recipe: classic
pace: 300
data: {shipped: logic-domain, target: [main, sec1, sec2, sec3], thresholds: 1}
tour:
  - pause: true
    highlight: accuracy
    task: main
    say: >
      Seven inputs lie between 0 and 1. Main is true when x1 or x2 is high, and x3 or x4 is too.
      The other tasks slide that formula along, so sec2 also needs 'x3 or x4'. Which one helps main?
  - pause: true
    say: >
      Press a to ask MTL-ASELM, and go through its stages with the arrows. Of 1,023 neurons it keeps
      two, 194 and 768, and it selects sec2 alone. Then Esc comes back, and Space lets mXOF try.
  - at: 7000
    pause: true
    highlight: relatedness
    say: >
      mXOF goes by shared CFs, not by labels. RelSS to main is {relss:sec1,main} from sec1,
      {relss:sec3,main} from sec3, and {relss:sec2,main} from sec2. The last stage of a sets the two
      answers side by side.
  - when: end
    say: >
      Things to try: press a, and Tab to make each task the main one. Where do the two methods
      disagree, and why? Then run: mxof aselm logic-domain --main main --samples 50 --folds 10
