title: A seven-segment display
topic: Your own problem
description: A truth table with a task for each segment of a digit. The six inputs above 9 are left free.
trials: 8000
pace: 300
inputs: [eights, fours, twos, ones]
table:
  - '0000 1111110'
  - '0001 0110000'
  - '0010 1101101'
  - '0011 1111001'
  - '0100 0110011'
  - '0101 1011011'
  - '0110 1011111'
  - '0111 1110000'
  - '1000 1111111'
  - '1001 1111011'
tasks:
  - {name: top, output: 1}
  - {name: upper_right, output: 2}
  - {name: lower_right, output: 3}
  - {name: bottom, output: 4}
  - {name: lower_left, output: 5}
  - {name: upper_left, output: 6}
  - {name: middle, output: 7}
