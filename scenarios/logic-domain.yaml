title: The Logic Domain
topic: Real data
description: >
  One formula, slid along seven real-valued inputs to make four tasks. It is the worked example of
  the MTL-ASELM paper: press a to see which task helps main.
trials: 12000
pace: 300
data: {shipped: logic-domain, target: [main, sec1, sec2, sec3], thresholds: 1}
