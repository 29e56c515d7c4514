inputs: [{name: maths, range: [0, 100]}, {name: art, range: [0, 100]}, {name: sport, range: [0, 100]}]
tasks:
  - {name: average, formula: (maths + art + sport) / 3 >= 60}
  - {name: steady, formula: "min(maths, art, sport) >= 30"}
  - {name: best_two, formula: "maths + art + sport - min(maths, art, sport) >= 140", starts_at: 8000}
  - {name: prize, formula: average & steady, examples: 80, starts_at: 8000}
