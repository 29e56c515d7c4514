title: "Lesson 1: fragments and lists"
description: One task learns alone. See what a code fragment is, and how the Observed List finds good ones.
seed: 1
trials: 10000
recipe: classic
pace: 250
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
tour:
  - open: task
    pause: true
    say: >
      This task must answer 0 or 1 to nine bits. It is never told the rule above,
      only whether it was right. The middle map is what it would answer now.
  - highlight: lists
    choices: [the same nine bits, three XORs of three bits, one huge formula]
    answer: 2
    say: >
      It builds rules from features called code fragments, or CFs, and lists the best. For now
      that is just the {list-size:hmux9} raw bits. What will the list hold in the end?
  - when: listed
    highlight: lists
    pause: true
    say: >
      The task keeps joining two CFs with XOR or AND into a small tree, and trying it in rules.
      By trial {trial}, such a built CF has done well enough to enter the list.
  - when: listed
    cf: D0 ^ D1 ^ D2
    open: cf
    pause: true
    say: >
      It has now listed D0 ^ D1 ^ D2, which tells whether the first block is odd. Nobody told it
      that there are blocks. Accuracy is {accuracy:hmux9}.
  - when: solved
    highlight: answers
    pause: true
    say: >
      Solved, after {solved:hmux9} trials. Its hundreds of rules boil down to the one formula
      beside its map, which is made of the three blocks.
  - at: 9750
    highlight: lists
    open: zoom
    reveal: true
    pause: true
    say: >
      The CFs that only rode along have faded, and the three blocks now lead the list.
  - when: end
    highlight: lists
    say: >
      Things to try: press 1 and Enter, and flip the bits of an example. Go back with [ and press o to
      watch one trial in slow motion. Press R for another seed: are the blocks the same?
