# Put this beside your copy of the Telugu vowels (Pal and Dutta Majumder, 1977), which needs the
# columns F1, F2, F3 and class, with classes 0 to 5.
title: Telugu vowels
data: {file: telugu-vowels.csv, target: class}
tasks:
  - {name: vowel0, classes: [0]}
  - {name: vowel1, classes: [1]}
  - {name: vowel2, classes: [2]}
  - {name: vowel3, classes: [3]}
  - {name: vowel4, classes: [4]}
  - {name: vowel5, classes: [5]}
