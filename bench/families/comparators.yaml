title: Is the bid below the price, by its lowest 2, 4 and up to 12 bits?
description: The inputs are single bits, so no task is offered a ready comparison of numbers.
trials: 30000
x-noise: &noise 0
inputs: [bid0, bid1, bid2, bid3, bid4, bid5, bid6, bid7, bid8, bid9, bid10, bid11,
         price0, price1, price2, price3, price4, price5, price6, price7, price8, price9, price10, price11]
parts:
  below1: "!bid0 & price0"
  below2: maj(!bid1, price1, below1)
  below3: maj(!bid2, price2, below2)
  below4: maj(!bid3, price3, below3)
  below5: maj(!bid4, price4, below4)
  below6: maj(!bid5, price5, below5)
  below7: maj(!bid6, price6, below6)
  below8: maj(!bid7, price7, below7)
  below9: maj(!bid8, price8, below8)
  below10: maj(!bid9, price9, below9)
  below11: maj(!bid10, price10, below10)
  below12: maj(!bid11, price11, below11)
tasks:
  - {name: low2, formula: below2, bits: 24, noise: *noise}
  - {name: low4, formula: below4, bits: 24, noise: *noise}
  - {name: low6, formula: below6, bits: 24, noise: *noise}
  - {name: low8, formula: below8, bits: 24, noise: *noise}
  - {name: low10, formula: below10, bits: 24, noise: *noise}
  - {name: low12, formula: below12, bits: 24, noise: *noise}
