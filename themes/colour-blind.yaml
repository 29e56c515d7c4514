# Okabe and Ito's colours, and a blue to yellow scale whose brightness only rises.
description: Safe for every common kind of colour blindness
text: "#e4e4e4"
background: "#121212"
muted: "#9e9e9e"
border: "#767676"
accent: "#56b4e9"
good: "#56b4e9"
warning: "#f0e442"
bad: "#d55e00"
operator: "#cc79a7"
twin: "#9e9e9e"
tasks: ["#56b4e9", "#e69f00", "#009e73", "#f0e442", "#cc79a7", "#0072b2", "#d55e00", "#ffffff"]
heat: ["#00204d", "#414d6b", "#7c7b78", "#bcaf6f", "#ffea46"]
