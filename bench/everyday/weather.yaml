inputs: [{name: temp, range: [-20, 40]}, {name: wind, range: [0, 60]}, {name: sky, values: [clear, cloudy, rain]}]
tasks:
  - {name: frost, formula: temp <= 0}
  - {name: snow, formula: frost & sky == rain, starts_at: 6000}
  - {name: chill, formula: temp - wind / 5 < -5}
  - {name: picnic, formula: 18 <= temp <= 28 & wind < 20 & sky != rain}
