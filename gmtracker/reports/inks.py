"""The colours of a printed or posted report, under the names that the window gives to its own."""

INKS = {
    "text": "#22201d",
    "muted": "#68635b",
    "line": "#d9d3c7",
    "stripe": "#f6f2ea",
    "accent": "#7d2a1e",
    "danger": "#b0251d",
    "pc": "#1f5aa6",
    "ally": "#116b68",
    "foe": "#9c3f1c",
}
