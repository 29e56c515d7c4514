title: XCSCFC in layers
description: >
  The baseline XCSCFC. Once a multiplexer is solved, the CFs of its fit rules become leaves for the
  next. The twin learns each one from scratch.
trials: 120000
pace: 2000
learner: xcscfc
tasks:
  - {name: mux6, problem: multiplexer, bits: 6, parameters: {population: 500}}
  - {name: mux11, problem: multiplexer, bits: 11, starts_at: 10000, parameters: {population: 1000}}
  - {name: mux20, problem: multiplexer, bits: 20, starts_at: 40000}
