title: A jury
trials: 18000
inputs: [j1, j2, j3, j4, j5, j6, j7, alibi, judge, appeal]
tasks:
  - {name: guilty, formula: "maj(j1, j2, j3, j4, j5, j6, j7)"}
  - {name: doubt, formula: alibi & appeal}
  - {name: prison, formula: guilty ^ doubt, starts_at: 9000}
