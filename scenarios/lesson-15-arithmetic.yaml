title: "Lesson 15: arithmetic"
description: Our extension. A task stalls, finds exam + homework, and spares the next ones the search.
seed: 1
trials: 8000
pace: 300
inputs:
  - {name: exam, range: [0, 60]}
  - {name: homework, range: [0, 40]}
  - {name: age, range: [17, 40]}
  - attended
tasks:
  - {name: pass, formula: exam + homework >= 50}
  - {name: honours, formula: exam + homework >= 65 & attended, starts_at: 5000}
  - {name: tutor, formula: exam + homework < 35 | !attended, starts_at: 5000}
tour:
  - open: task
    task: pass
    pause: true
    say: >
      To pass takes 50 marks in all. The learner is not told so, and its rules see the marks only as
      binary digits.
  - highlight: accuracy
    choices: [about half, most, all]
    answer: 2
    say: >
      Its rules are logic on those digits. How many students will they get right, after nearly
      2,000 trials?
  - at: 1750
    task: pass
    highlight: lists
    reveal: true
    pause: true
    say: >
      pass is at {accuracy:pass} and only creeps on, with a patchwork of digits. At 2,000 trials
      its patience ends, and it starts to build arithmetic.
  - when: listed
    task: pass
    cf: exam + homework >= 50
    open: cf
    pause: true
    say: >
      It tried sums, differences and products against its own examples, and this one explains
      them. Nobody lent it. Now it is a CF like any other.
  - when: solved
    task: honours
    highlight: accuracy
    pause: true
    say: >
      honours needs another mark, but tried the known sum early: {mistakes:honours} mistakes. Its
      twin must wait and then search, and has made {twin-mistakes:honours}.
  - when: end
    open: network
    say: >
      Things to try: press Enter to see the sum in a tree. Then run this with --set patience=0,
      to see how much of the gain was owed to the wait.
