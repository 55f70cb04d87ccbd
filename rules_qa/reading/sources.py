"""Tells what kind of file a source is from its first bytes, whatever its name says."""

import re
from pathlib import Path
from typing import Literal

from rules_qa.reading.decoding import decode_text
from rules_qa.reading.errors import NoText, UnsupportedFile

Source = bytes | Path
Kind = Literal["pdf", "photo", "text"]

PHOTO = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|....ftypavif", re.S)
OTHER_FORMATS = {
    "a HEIC photo: save it as JPEG": re.compile(rb"....ftyp(hei|hev|mif1)", re.S),
    "an archive or office document: save it as PDF": re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0|\x1f\x8b|\{\\rtf"),
    "a web page: print it to PDF": re.compile(rb"(\xef\xbb\xbf)?\s*<(!doctype|html|head|body|\?xml|svg)", re.I),
}


def content_of(source: Source) -> bytes:
    return source.read_bytes() if isinstance(source, Path) else source


def size_of(source: Source) -> int:
    return source.stat().st_size if isinstance(source, Path) else len(source)


def kind_of(source: Source) -> Kind:
    if isinstance(source, Path):
        with source.open("rb") as file:
            head = file.read(4096)
    else:
        head = source[:4096]
    if not head.strip():
        raise NoText
    if PHOTO.match(head):
        return "photo"
    for name, signature in OTHER_FORMATS.items():
        if signature.match(head):
            raise UnsupportedFile(name)
    if b"%PDF-" in head[:1024]:
        return "pdf"
    decode_text(head)
    return "text"
