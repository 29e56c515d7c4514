title: "Lesson 6: the zoo"
description: Seven classes of real data, one task each. See which classes are related, and by what.
seed: 35
trials: 12000
recipe: classic
transfer: relatedness
pace: 300
parameters: {population: 1000}
data: {shipped: zoo, target: type, ignore: [animal]}
tour:
  - highlight: accuracy
    pause: true
    say: >
      Here are 101 animals, and a task for each of seven classes, as in the paper. Each says
      whether an animal is of its own class. A fifth of them are held out for testing.
  - highlight: lists
    choices: [bird, mammal, reptile]
    answer: 3
    say: >
      Some classes have a mark of their own, and some do not. Which task will need the most
      features?
  - when: solved
    task: bird
    at: 5000
    open: task
    pause: true
    say: >
      The bird task's list is led by {best-cf:bird}, and the mammal task's by {best-cf:mammal}.
      One attribute is enough for each: here are the birds, set apart by it.
  - at: 10000
    highlight: relatedness
    open: zoom
    reveal: true
    pause: true
    say: >
      Reptiles are known only by what they lack, so they list {list-size:reptile} CFs, and much
      that others value: relatedness from mammal to reptile is {relss:mammal,reptile}.
  - when: end
    say: >
      Things to try: press n for what the classes share, and x to see which held-out animals are
      mistaken. Press b for the rules of reptile. Then run mxof on a CSV file of your own.
