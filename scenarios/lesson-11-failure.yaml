title: "Lesson 11: when transfer fails"
description: The same problem three times, with good advice, bad advice and shuffled inputs.
seed: 1
trials: 10000
pace: 400
transfer: analogy
parameters: {population: 5000}
tasks:
  - {name: advised, problem: hierarchical-multiplexer, bits: 18, silent: true, hints: [D0^D1^D2]}
  - {name: misled, problem: hierarchical-multiplexer, bits: 18, silent: true, hints: [D0&D7&D11]}
  - name: shuffled
    formula: "!mux(D7^D12^D3, D0^D16^D9, D5^D14^D2, D11^D1^D17, D8^D4^D15, D13^D6^D10)"
    silent: true
    hints: [D7^D12^D3]
tour:
  - open: task
    task: shuffled
    pause: true
    say: >
      Three tasks have the same kind of problem, and each gets one hint from a teacher. This
      one has its inputs shuffled, so the three bits of a block are not neighbours.
  - highlight: accuracy
    choices: [advised, misled, shuffled]
    answer: 1
    say: >
      advised and shuffled are each told one true block, and misled a useless one. All may
      slide it along the inputs. Who will be solved first?
  - when: solved
    task: advised
    highlight: accuracy
    reveal: true
    pause: true
    say: >
      advised is solved in {solved:advised} trials. misled is at {accuracy:misled}, and its twin
      at {twin-accuracy:misled}: a bad hint wastes picks, and teaches nothing.
  - when: end
    task: shuffled
    open: task
    pause: true
    say: >
      shuffled is at {accuracy:shuffled}. Its hint is true, but sliding it finds no
      other block. Analogy needs a layout that repeats, as transfer needs something in common.
  - when: end
    task: shuffled
    say: >
      Things to try: be the teacher. Press w, go down to "Give a hint to", and offer D5^D14^D2, and then
      others from its formula. How many does it need?
