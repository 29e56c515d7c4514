title: Handwritten digits
topic: Real data
description: >
  Ten tasks read 8x8 images, and each one's answer draws on all ten's rules.
  The data are by E. Alpaydin and C. Kaynak.
trials: 20000
pace: 600
data: {shipped: digits, target: digit, shape: 8x8}
