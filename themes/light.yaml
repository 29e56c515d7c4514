description: Dark ink on white, as on paper
text: "#1c1c1c"
background: "#ffffff"
muted: "#626262"
border: "#9e9e9e"
accent: "#005faf"
good: "#007a33"
warning: "#af5f00"
bad: "#d70000"
operator: "#8700af"
twin: "#8a8a8a"
tasks: ["#005fd7", "#d75f00", "#00875f", "#af0087", "#875f00", "#5f5fd7", "#5f8700", "#af0000"]
heat: ["#eeeeee", "#afd7ff", "#5f87d7", "#00005f"]
