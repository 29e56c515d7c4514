title: A vault and its guards
trials: 18000
inputs: [k1, k2, k3, k4, k5, night, badge, pin, rain, wind]
tasks:
  - {name: code, formula: k1^k2^k3^k4^k5}
  - {name: weather, formula: rain & wind}
  - {name: opens, formula: code & (badge | pin), starts_at: 9000}
  - {name: siren, formula: "!code & night", starts_at: 9000, noise: 0.1}
