inputs: [{name: start1, range: [0, 23]}, {name: end1, range: [0, 23]}, {name: start2, range: [0, 23]}, {name: end2, range: [0, 23]}]
tasks:
  - {name: valid, formula: start1 < end1 & start2 < end2}
  - {name: clash, formula: "max(start1, start2) < min(end1, end2)"}
  - {name: longer, formula: end1 - start1 > end2 - start2}
