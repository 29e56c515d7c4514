title: The 70-bit multiplexer
description: Six address bits choose one of 64 data bits. It stays near chance for long, then takes off.
trials: 2000000
pace: 30000
parameters: {population: 20000}
tasks:
  - {name: mux70, problem: multiplexer, bits: 70}
