title: Three tasks that share no input and no shape
description: Transfer has nothing to give here, so it should cost nothing.
trials: 30000
x-noise: &noise 0
tasks:
  - {name: checksum, formula: D2 ^ D7 ^ D11 ^ D18 ^ D25, bits: 26, noise: *noise}
  - {name: permit, formula: "D0 & !D5 & D21 | D9 & D14 | !D16 & !D23", bits: 26, noise: *noise}
  - {name: ballot, formula: "mux(D1, maj(D3, D12, D19), D6 & (D15 | D24))", bits: 26, noise: *noise}
