inputs: [{name: l, range: [1, 20]}, {name: w, range: [1, 20]}, {name: h, range: [1, 20]}, fragile]
tasks:
  - {name: bulky, formula: l * w * h > 1000}
  - {name: fits, formula: "max(l, w, h) <= 15"}
  - {name: girth, formula: l + 2 * w + 2 * h <= 50}
  - {name: surcharge, formula: bulky | fragile & !fits, starts_at: 8000, noise: 0.05}
