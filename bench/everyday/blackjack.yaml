inputs: [{name: first, range: [2, 11]}, {name: second, range: [2, 11]}, {name: third, range: [0, 11]}, {name: dealer, range: [17, 26]}]
tasks:
  - {name: bust, formula: first + second + third > 21}
  - {name: pair, formula: first == second}
  - {name: wins, formula: "!bust & (dealer > 21 | first + second + third > dealer)", starts_at: 8000}
