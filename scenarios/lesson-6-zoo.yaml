title: "Lesson 6: the zoo"
description: Seven classes of real data, one task each. See which classes are related, and by what.
seed: 3
trials: 12000
recipe: classic
pace: 300
parameters: {population: 1000}
data: {shipped: zoo, target: type, ignore: [animal]}
tour:
  - pause: true
    highlight: accuracy
    say: >
      Here are 101 animals, and one task for each of seven classes. All tasks see the same animal,
      and each says whether it is of its own class. A fifth of the animals are held out for testing.
  - when: solved
    task: bird
    at: 5000
    pause: true
    highlight: lists
    say: >
      Each list now shows what tells its class apart. The bird task's is led by
      {best-cf:bird}, and the mammal task's by {best-cf:mammal}. One attribute is enough for each.
  - at: 10000
    pause: true
    highlight: relatedness
    say: >
      Bird needs nothing but feathers, so it shares little: RelSS from mammal to bird is
      {relss:mammal,bird}. Reptiles have no mark of their own, and are known by what they lack. So
      they list {list-size:reptile} CFs, and RelSS from mammal to reptile is {relss:mammal,reptile}.
  - when: end
    say: >
      Things to try: press n for the network of classes, and x to see which held-out animals are
      mistaken. Press b for the rules of reptile. Then run mxof on a CSV file of your own.
