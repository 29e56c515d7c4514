title: The MONK's problems
topic: Real data
description: Three rules about the same six attributes, by Sebastian Thrun and co-authors.
trials: 30000
pace: 500
data: {shipped: monks, target: [monk1, monk2, monk3], categories: [a1, a2, a3, a4, a5, a6]}
