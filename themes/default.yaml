# Keeps the terminal's own text and background, with mid tones that read on either.
description: For dark and light terminals alike
text: default
background: default
muted: "#808080"
border: "#6c6c6c"
accent: "#0087d7"
good: "#00a352"
warning: "#d78700"
bad: "#e04f5f"
operator: "#af5fd7"
twin: "#808080"
tasks: ["#0095d9", "#e0702a", "#00a878", "#d75faf", "#af8700", "#8787ff", "#5f9f00", "#d75f5f"]
heat: ["#262640", "#005f87", "#008787", "#5faf5f", "#ffd75f"]
