title: A ladder to multiplexer 135
topic: Beyond the paper
description: Seven address bits choose one of 128. Alone it stays at chance; smaller multiplexers lead it there.
trials: 1500000
pace: 40000
transfer: probing
parameters: {p_probe: 0.5, rest: 32, vote_refresh: 250}
tasks:
  - {problem: multiplexer, bits: 20}
  - {problem: multiplexer, bits: 37, parameters: {population: 5000}}
  - {problem: multiplexer, bits: 70, parameters: {population: 20000}}
  - {problem: multiplexer, bits: 135, parameters: {population: 50000}}
