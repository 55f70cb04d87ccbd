"""Decodes a text file in whichever usual encoding it was saved."""

import codecs
import re
import unicodedata

from rules_qa.reading.errors import UnsupportedFile

MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Windows, the old Mac and DOS, in order of likelihood.
WESTERN = ("cp1252", "mac_roman", "cp850")
CONTROLS = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\ufffd]")
# Where accents and typographic marks stand in real words. A wrong code page scatters them elsewhere.
WELL_PLACED = re.compile(r"(?<=[^\W\d])[àèéìòù]\b|\b[èÈ]\b|(?<=[a-z])[äöüßçñáéíóúâêô’](?=[a-z])|[“”«»]| [–—] ")


def decode_text(content: bytes) -> str:
    """Composed accents and "\\n" line ends. Raises UnsupportedFile for bytes that are no text."""
    text = content.decode(_encoding(content), errors="replace")
    if len(CONTROLS.findall(text)) > 1 + 0.02 * len(text):
        raise UnsupportedFile
    text = re.sub("\r+\n|[\r\f\v\u2028\u2029]", "\n", text)
    text = CONTROLS.sub("", re.sub("[\ufeff\u200b\xad]", "", text))
    return unicodedata.normalize("NFC", text)


def _encoding(content: bytes) -> str:
    for mark, encoding in MARKS.items():
        if content.startswith(mark):
            return encoding
    even, odd = content[0:2000:2].count(0), content[1:2000:2].count(0)
    if max(even, odd) > len(content[:2000]) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    as_utf8 = content.decode(errors="replace")
    broken = as_utf8.count("\ufffd")
    if len(re.findall("[^\0-\x7f]", as_utf8)) >= 4 * broken:  # A stray byte does not outweigh a file of valid UTF-8.
        return "utf-8"
    return max(WESTERN, key=lambda encoding: len(WELL_PLACED.findall(content.decode(encoding, errors="replace"))))
