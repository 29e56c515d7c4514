inputs: [{name: b, shape: 5x5}]
tasks:
  - {name: corner, formula: "count(b0, b1, b5, b6) >= 3"}
  - {name: other, formula: "count(b18, b19, b23, b24) >= 3", starts_at: 8000}
  - {name: lean, formula: "count(b0, b1, b2, b3, b4) > count(b20, b21, b22, b23, b24)"}
