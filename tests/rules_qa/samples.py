"""Small rulebooks of an invented game, as Markdown, PDFs and photos."""

import io
import textwrap

from django.core.files.base import ContentFile
from reportlab.pdfgen.canvas import Canvas

LANTERN = "You may light a lantern only when the harbour is dark. Each lantern costs two coins."
STORM = "When a storm comes, every ship must return to the nearest island. A ship that is sunk scores nothing."
WINNING = "The game ends when the last island has been explored. The player with the most pearls is the winner."
HEADINGS = {LANTERN: "Lanterns", STORM: "Storms", WINNING: "Winning"}
RULES = f"# Harbour\n\n## Lanterns\n\n{LANTERN}\n\n## Storms\n\n{STORM}\n\n## Winning\n\n{WINNING}\n"
REGOLE = """# Porto

## Lanterne

Puoi accendere una lanterna solo quando il porto è buio. Ogni lanterna costa due monete.

## Tempeste

Quando arriva una tempesta, ogni nave deve tornare all’isola più vicina. Una nave affondata non dà punti.

## Vittoria

La partita finisce quando è stata esplorata l’ultima isola. Vince chi ha il maggior numero di perle.
"""
ON_STORMS = "What must a ship do when a storm comes?"


def pdf(*pages, password=None):
    """Each page is a text, whose lines become paragraphs. The usual rules get their headings."""
    output = io.BytesIO()
    canvas = Canvas(output, encrypt=password, invariant=True)
    canvas.setTitle("")
    for page in pages or (LANTERN, STORM, WINNING):
        top = 700
        if page in HEADINGS:
            canvas.setFont("Helvetica-Bold", 18)
            canvas.drawString(72, top + 30, HEADINGS[page])
            canvas.setFont("Helvetica", 12)
        for paragraph in page.splitlines():
            for line in textwrap.wrap(paragraph, 70):
                canvas.drawString(72, top, line)
                top -= 15
            top -= 20
        canvas.showPage()
    canvas.save()
    return output.getvalue()


def file_of(content, name="harbour.pdf"):
    return ContentFile(content.encode() if isinstance(content, str) else content, name)
