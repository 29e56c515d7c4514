title: "Lesson 11: when transfer fails"
description: Three tasks get advice. It is good, or useless, or true but too small a step to show.
seed: 1
trials: 10000
pace: 400
parameters: {population: 5000}
tasks:
  - {name: advised, problem: hierarchical-multiplexer, bits: 18, silent: true, hints: [D0^D1^D2]}
  - {name: misled, problem: hierarchical-multiplexer, bits: 18, silent: true, hints: [D0&D7&D11]}
  - {name: distant, problem: even-parity, bits: 18, silent: true, hints: [D0^D1^D2]}
tour:
  - open: task
    task: distant
    pause: true
    say: >
      Three tasks each get one hint, and test it against their own mistakes before they take it.
      This one must say whether the number of 1s in 18 bits is even.
  - highlight: accuracy
    choices: [only advised, advised and distant, all three]
    answer: 1
    say: >
      advised and distant are each told a true part of their answer, and misled a useless one.
      Who will be solved?
  - when: solved
    task: advised
    highlight: accuracy
    reveal: true
    pause: true
    say: >
      advised is solved in {solved:advised} trials. misled is at {accuracy:misled}, exactly like
      its twin: its hint explained nothing, so it was never taken and did no harm.
  - when: end
    task: distant
    open: task
    pause: true
    say: >
      distant is at {accuracy:distant}. Its hint is true, but three bits say nothing about the
      parity of 18, so there is no evidence for it. Transfer needs steps that are small enough.
  - when: end
    task: distant
    say: >
      Things to try: be the teacher. Press w, go down to "Give a hint to", and offer the XOR of
      D3 to D11. How near must the hints come before it takes them?
