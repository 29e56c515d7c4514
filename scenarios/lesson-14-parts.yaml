title: "Lesson 14: shared parts"
description: Our extension. Ten gadgets of a house look unrelated. How many ideas do they hold?
seed: 1
trials: 10000
pace: 400
inputs: [up, down, hall, door, sofa, phone, rain, wind, snow, frost, night, sun, battery, guest, window]
tasks:
  - {name: heating, formula: "guest | door & sofa | phone & (door | sofa)"}
  - {name: waste, formula: "(up ^ down ^ hall) & !maj(door, sofa, phone)"}
  - {name: shutters, formula: "window & (wind & rain | frost & snow)"}
  - {name: blinds, formula: "(down ^ up ^ hall) | frost & snow | wind & rain", starts_at: 3000}
  - {name: kettle, formula: "maj(sofa, phone, door) & mux(night, sun, battery)", starts_at: 3500}
  - {name: mains, formula: "(hall ^ up ^ down) & !mux(night, sun, battery)", starts_at: 4500}
  - name: sprinkler
    formula: (night & battery | sun & !night) & !(rain & wind) & !(snow & frost)
    starts_at: 5000
  - name: porch
    formula: mux(maj(phone, door, sofa), snow & frost | rain & wind, down ^ hall ^ up)
    starts_at: 5500
  - name: camera
    formula: mux(window, mux(night, sun, battery), !maj(door, phone, sofa))
    starts_at: 6000
  - name: radio
    formula: maj(hall ^ down ^ up, rain & wind | snow & frost, mux(night, sun, battery))
    starts_at: 6500
tour:
  - open: what-if
    pause: true
    say: >
      Ten gadgets are put into a house, each with a rule of its own. The arrows show them all. No
      learner sees a formula, but only examples.
  - open: what-if
    choices: [two, four, ten]
    answer: 2
    say: >
      Some ideas come back in several rules, in disguise. How many such ideas do the ten hold?
  - when: solved
    task: waste
    open: network
    pause: true
    say: >
      Each answer joins this page as it is found. What two answers have in common becomes a part,
      with a wire to all that use it. Watch it grow.
  - when: end
    open: network
    reveal: true
    pause: true
    say: >
      Somebody is home, the stairs are lit, the weather is foul, there is power. No task was asked
      for these four. They make the ten answers short.
  - when: end
    open: network
    say: >
      Things to try: choose a part to see who uses it, and press Enter for its tree. Then press w,
      and add a gadget that is made of two of the ideas.
