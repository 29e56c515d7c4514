# Put this beside your copy of User Knowledge Modeling (Kahraman, Sagiroglu and Colak, 2013), with
# each of its two sheets saved as CSV. ASELM pools the two files.
title: User Knowledge Modeling
data: {file: user-knowledge-train.csv, test: user-knowledge-test.csv, target: UNS}
tasks:
  - {name: very low or low, classes: [very low, low]}
  - {name: low or middle, classes: [low, middle]}
  - {name: middle or high, classes: [middle, high]}
