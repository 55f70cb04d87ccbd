"""The colours of generated covers. Light text has a contrast of at least 7 on every `ground`."""

from typing import NamedTuple


class Palette(NamedTuple):
    sky: str
    glow: str
    far: str
    near: str
    ground: str


PALETTES = (
    Palette("#f7d9a8", "#e4572e", "#e9a160", "#a9492f", "#43201f"),
    Palette("#bfe3dc", "#fff3cf", "#5fb0a5", "#23767a", "#123a45"),
    Palette("#27386b", "#ffd166", "#4b66a8", "#ef8a62", "#141c3a"),
    Palette("#f9c9b6", "#fff4dc", "#e8817a", "#a63d5f", "#3f1a3c"),
    Palette("#e9ecc3", "#f2a33a", "#9cbb6b", "#4c8553", "#1b3a2c"),
    Palette("#d9452f", "#ffe3a3", "#f08a4b", "#8c2331", "#33121d"),
    Palette("#cfe2f3", "#f25f4c", "#7fa9d4", "#3b6aa0", "#172b4d"),
    Palette("#f4c145", "#fff7e0", "#e2862f", "#1f6f6b", "#14302f"),
    Palette("#4a2c6b", "#ffc78a", "#8156a3", "#e0708f", "#201336"),
    Palette("#17605b", "#f6dd94", "#2f9183", "#e5814f", "#0c2b2c"),
    Palette("#f3e7d0", "#d23c2c", "#e0b25c", "#2f5d7c", "#1c2733"),
    Palette("#e0d3ee", "#fffaf0", "#a78fcf", "#6553a3", "#271f4f"),
    Palette("#f08f5a", "#fff0c9", "#cf5a55", "#6f3566", "#281a3a"),
    Palette("#5cb3d1", "#fff6d8", "#f2c65b", "#1f6c9c", "#102e4a"),
    Palette("#2c2f38", "#f4ead5", "#d9a441", "#b8453a", "#15161c"),
    Palette("#8fbf8f", "#fdf3d1", "#e9c35f", "#b5533c", "#33261c"),
    Palette("#fbe3c4", "#2a9d8f", "#f2a679", "#d1495b", "#233746"),
    Palette("#8e2c48", "#ffd9a0", "#c9566a", "#f0a35e", "#2f1022"),
)
