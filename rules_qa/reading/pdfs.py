"""Opens a PDF, and reads or draws its pages."""

import math
from collections.abc import Iterator
from contextlib import closing

import pypdfium2
import pypdfium2.raw as pdfium
from PIL import Image

from rules_qa.reading.book import Page
from rules_qa.reading.errors import CutShort, PasswordProtected
from rules_qa.reading.lines import Sheet
from rules_qa.reading.text_layer import is_garbled, read_text_layer

NO_TEXT = 20
LITTLE_TEXT = 200


def open_pdf(content: bytes) -> pypdfium2.PdfDocument:
    # PDFium would mend a file that lacks its end, and silently give only some of its pages.
    if max(content.rfind(b"%%EOF"), content.rfind(b"startxref")) <= content.rfind(b"endobj"):
        raise CutShort
    try:
        return pypdfium2.PdfDocument(content)
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise PasswordProtected from error
        raise CutShort from error


def layer_of(document: pypdfium2.PdfDocument, index: int, number: int, file: int = 0) -> Sheet:
    with closing(_load(document, index)) as pdf_page:
        width, height = pdf_page.get_size()
        return read_text_layer(pdf_page, Page(number, "", round(width, 1), round(height, 1), file=file, index=index))


def sheets_for_ocr(layers: list[Sheet]) -> Iterator[Sheet]:
    """Pages with garbled text or none. When most have little, that is a stamp on a scan, and they count too."""
    scanned = 2 * sum(len(sheet.text) < LITTLE_TEXT for sheet in layers) > len(layers)
    for sheet in layers:
        if len(sheet.text) < (LITTLE_TEXT if scanned else NO_TEXT) or is_garbled(sheet.text):
            yield sheet


def is_all_text(document: pypdfium2.PdfDocument, index: int) -> bool:
    """True when the page has no picture, nor enough shapes for outlined letters, so that OCR could find no more."""
    with closing(_load(document, index)) as pdf_page:
        kinds = [item.type for item in pdf_page.get_objects()]
    return pdfium.FPDF_PAGEOBJ_IMAGE not in kinds and kinds.count(pdfium.FPDF_PAGEOBJ_PATH) < 10


def draw_page(document: pypdfium2.PdfDocument, index: int, pixels: int) -> Image.Image:
    with closing(_load(document, index)) as pdf_page:
        width, height = pdf_page.get_size()
        scale = min(math.sqrt(pixels / (width * height)), 10_000 / max(width, height))
        picture: Image.Image = pdf_page.render(scale=scale).to_pil().convert("RGB")
    return picture


def _load(document: pypdfium2.PdfDocument, index: int) -> pypdfium2.PdfPage:
    try:
        return document[index]
    except pypdfium2.PdfiumError as error:
        raise CutShort(f"page {index + 1}") from error
