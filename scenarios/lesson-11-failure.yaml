title: "Lesson 11: when transfer fails"
description: Two tasks have one problem, and a stranger to learn from. One takes its CFs on trust, and one tests them first.
seed: 1
trials: 14000
pace: 500
transfer: probing
parameters: {p_probe: 0.7}
inputs: [a, b, c, d, e, f, w, x, y, z]
tasks:
  - {name: stranger, formula: "mux(w, x, y) & z"}
  - {name: trusting, formula: "mux(a ^ b, c ^ d, e ^ f)", starts_at: 4000, silent: true}
  - {name: careful, formula: "mux(a ^ b, c ^ d, e ^ f)", starts_at: 9000, silent: true}
events:
  - {at: 9000, transfer: auto}
tour:
  - task: stranger
    pause: true
    say: >
      stranger learns first, about w, x, y and z. The two tasks that come later depend only on a to
      f, so nothing that it knows is of use to them.
  - when: joined
    task: trusting
    highlight: accuracy
    choices: [fewer, as many, more]
    answer: 3
    say: >
      trusting takes stranger's CFs blindly, for 7 in 10 of its picks. How many mistakes will it
      make, beside its twin?
  - at: 9000
    task: trusting
    highlight: transfers
    reveal: true
    pause: true
    say: >
      It made {mistakes:trusting}, and its twin {twin-mistakes:trusting}: useless CFs crowded out
      its own. Now careful gets the same problem, but takes only what explains its mistakes.
  - when: end
    task: careful
    highlight: transfers
    pause: true
    say: >
      careful made {mistakes:careful} mistakes, and its twin {twin-mistakes:careful}. It tested
      stranger's CFs, and found no evidence for them. So they did it no harm.
  - when: end
    task: trusting
    say: >
      Things to try: run "mxof compare lesson-11-failure --set p_probe=0.1". How much harm is left
      when only 1 pick in 10 is blind?
