description: Bright on black, for projectors
text: "#ffffff"
background: "#000000"
muted: "#d0d0d0"
border: "#bcbcbc"
accent: "#00ffff"
good: "#00ff5f"
warning: "#ffff00"
bad: "#ff8787"
operator: "#ffafff"
twin: "#bcbcbc"
tasks: ["#00d7ff", "#ffaf00", "#5fff5f", "#ff87ff", "#ffff5f", "#afafff", "#00ffd7", "#ff8787"]
heat: ["#00005f", "#0000ff", "#00afff", "#ffffff"]
