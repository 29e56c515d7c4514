title: Three irises
topic: Real data
description: >
  Measurements become threshold tests, and one task learns each species.
  The data are Edgar Anderson's, published by R. A. Fisher.
trials: 20000
pace: 400
data: {shipped: iris, target: species}
