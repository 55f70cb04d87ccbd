"""Small rulebooks of our own, printed on the spot."""

import io
from textwrap import wrap

from reportlab.pdfgen.canvas import Canvas

from rules_qa.reading import tasks
from rules_qa.reading.limits import Limits

WIDTH, HEIGHT = 600, 800
IN_PROCESS = tasks.Setting(Limits(), lambda done, total: None)
MOVING = "On your turn you move your lantern up to three spaces along the river, and then you may fish once."
FISHING = "To fish, roll both dice and take a fish whose weight is at most their sum, if the river holds one."


def lines(text, x=50, y=100, size=10, font="Helvetica", width=50):
    """A paragraph as (x, y from the top, text, font, size) for each line. "\\n" forces a break."""
    rows = [row for part in text.split("\n") for row in wrap(part, width)]
    return [(x, y + at * size * 1.2, row, font, size) for at, row in enumerate(rows)]


def heading(text, x=50, y=80, size=14):
    return lines(text, x, y, size, "Helvetica-Bold")


def pdf(*pages, prepare=lambda canvas: None, **options):
    output = io.BytesIO()
    canvas = Canvas(output, pagesize=(WIDTH, HEIGHT), **options)
    for page in pages:
        prepare(canvas)
        for x, y, text, font, size in page:
            canvas.setFont(font, size)
            canvas.drawString(x, HEIGHT - y, text)
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def read(*sources):
    """Without the child process, which is slow to start."""
    return tasks.read_book(list(sources), IN_PROCESS)


def texts(book):
    return [passage.text for passage in book.passages]
