"""The few SVG shapes that covers are drawn with. A cover is 120 units square."""

from runtime.templatetags.icons import PATHS

SIDE = 120


def circle(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x:g}" cy="{y:g}" r="{radius:g}" fill="{fill}"/>'


def box(x: float, y: float, width: float, height: float, fill: str, corner: float = 0) -> str:
    return f'<rect x="{x:g}" y="{y:g}" width="{width:g}" height="{height:g}" rx="{corner:g}" fill="{fill}"/>'


def shape(path: str, fill: str) -> str:
    return f'<path d="{path}" fill="{fill}"/>'


def line(path: str, colour: str, width: float) -> str:
    """Its ends are round, so a line of no length is a dot."""
    return f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width:g}" stroke-linecap="round"/>'


def placed(drawing: str, x: float, y: float, turn: float = 0, scale: float = 1) -> str:
    return f'<g transform="translate({x:g} {y:g})rotate({turn:g})scale({scale:g})">{drawing}</g>'


def meeple(x: float, y: float, height: float, fill: str) -> str:
    """It stands on the point."""
    scale = height / 20
    return placed(shape(PATHS["meeple"], fill), x - 12 * scale, y - 22 * scale, scale=scale)
