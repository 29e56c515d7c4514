title: "Lesson 1: fragments and lists"
description: One task learns alone. See what a code fragment is, and how the Observed List finds good ones.
seed: 1
trials: 10000
recipe: classic
pace: 250
tasks:
  - {name: hmux9, problem: hierarchical-multiplexer, bits: 9}
tour:
  - pause: true
    highlight: accuracy
    say: >
      This task sees nine bits, D0 to D8, and must answer 0 or 1. It is told only whether it
      was right. Its accuracy will be drawn here, from a coin toss at the bottom to perfect
      at the top.
  - pause: true
    highlight: lists
    say: >
      Its rules are made of features called code fragments, or CFs. It keeps the best ones in
      its Observed List. For now that is just the {list-size:hmux9} raw bits, and no single bit
      tells the answer.
  - when: listed
    pause: true
    highlight: lists
    say: >
      The task keeps joining two CFs with XOR or AND into a small tree, and trying it in rules.
      By trial {trial}, such a built CF has done well enough to enter the list. Later CFs can
      be built from it.
  - when: listed
    cf: D0 ^ D1 ^ D2
    pause: true
    highlight: lists
    say: >
      It has now listed D0 ^ D1 ^ D2, the parity of the first three bits. The problem is
      secretly made of three such blocks, and nobody told it so. Accuracy is {accuracy:hmux9}.
  - when: solved
    pause: true
    highlight: lists
    say: >
      Solved, after {solved:hmux9} trials. All three parity blocks are in the list. Select one
      and press Enter for its truth table and its story, or press b for the rules that use it.
  - when: end
    say: >
      Things to try: press o to watch one trial in slow motion, after going back with [. Press c
      to see the list shrink as the task learns. Press R for another seed: are the blocks the same?
