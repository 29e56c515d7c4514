title: The zoo
topic: Real data
description: >
  One task for each of seven kinds of animal. Which kinds are told apart by the same attributes?
  This is section 4.3 of the paper, on Richard Forsyth's data.
trials: 20000
pace: 400
parameters: {population: 1000}
data: {shipped: zoo, target: type, ignore: [animal]}
