title: The parity ladder
topic: The paper's transfer
description: >
  Parity 20 is out of reach alone. With probing, each task hands its XOR up to the next.
seed: 1
trials: 80000
recipe: classic
pace: 1200
transfer: probing
tasks:
  - {name: parity5, problem: even-parity, bits: 5}
  - {name: parity8, problem: even-parity, bits: 8}
  - {name: parity11, problem: even-parity, bits: 11}
  - {name: parity14, problem: even-parity, bits: 14}
  - {name: parity17, problem: even-parity, bits: 17}
  - {name: parity20, problem: even-parity, bits: 20}
