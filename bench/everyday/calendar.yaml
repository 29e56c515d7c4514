inputs: [{name: month, range: [1, 12]}, {name: day, range: [1, 31]}]
tasks:
  - {name: short, formula: month == 4 | month == 6 | month == 9 | month == 11}
  - {name: exists, formula: "day <= 28 | month != 2 & (day <= 30 | !short)", starts_at: 8000}
  - {name: quarter, formula: month % 3 == 0 & day > 25}
