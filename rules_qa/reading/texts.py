"""Reads Markdown and plain text into paragraphs and headings."""

import re
from collections.abc import Iterator
from dataclasses import replace

from markdown_it import MarkdownIt
from markdown_it.token import Token

from rules_qa.reading.lines import Paragraph, Word
from rules_qa.reading.sentences import LIST_MARKER, closes_sentence, looks_like_title

MARKDOWN = re.compile(r"^ {0,3}#{1,6}[ \t\xa0]+\S|\*\*\w|^(={3,}|-{3,}|\|.*\|)[ \t]*$", re.M)
FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n\w+:.*?\n---[ \t]*\n", re.S)
ANCHOR = re.compile(r"\s*\{#([\w-]{1,100})\}\s*$")


def paragraphs_of_text(text: str) -> list[Paragraph]:
    if not MARKDOWN.search(text):
        return list(_plain(text))
    source = FRONT_MATTER.sub("", text).replace("\xa0", " ")
    return list(_markdown(MarkdownIt("commonmark").enable("table").parse(source)))


def _words(text: str) -> tuple[Word, ...]:
    return tuple(map(Word, text.split()))


def _markdown(tokens: list[Token]) -> Iterator[Paragraph]:
    marker = ""
    row: list[Word] | None = None
    for before, token in zip([None, *tokens], tokens, strict=False):
        if token.type == "list_item_open":
            marker = f"{token.info}." if token.info else "•"
        elif token.type == "tr_open":
            row = []
        elif token.type == "tr_close" and row is not None:
            yield Paragraph(tuple(row[1:]))
            row = None
        elif token.type in ("fence", "code_block"):
            yield from (replace(paragraph, rank=0) for paragraph in _plain(token.content))
        elif token.type == "html_block":
            yield Paragraph(_words(re.sub(r"<!--.*?-->|<[^<>]*>", " ", token.content, flags=re.S)))
        elif token.type == "inline" and row is not None:
            row += [Word("|"), *_inline(token)]
        elif token.type == "inline" and before and before.type == "heading_open":
            text = " ".join(word.text for word in _inline(token))
            anchor = ANCHOR.search(text)
            yield Paragraph(_words(ANCHOR.sub("", text)), 7 - int(before.tag[1]), anchor[1] if anchor else "")
        elif token.type == "inline":
            yield Paragraph(_words(marker) + _inline(token))
            marker = ""


def _inline(token: Token) -> tuple[Word, ...]:
    text, weights = "", []
    bold = False
    for child in token.children or ():
        if child.type in ("strong_open", "strong_close"):
            bold = child.type == "strong_open"
        breaks = child.type in ("softbreak", "hardbreak") or child.content.startswith("<br")
        piece = child.content if child.type in ("text", "code_inline") else " " if breaks else ""
        text += piece
        weights += [bold] * len(piece)
    return tuple(Word(found[0], bold=weights[found.start()]) for found in re.finditer(r"\S+", text))


def _plain(text: str) -> Iterator[Paragraph]:
    """Lines may be wrapped or be whole paragraphs, with or without blank lines between them."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    width = min(max(map(len, lines)), 100)
    held: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        if not held and _is_plain_heading(line, following, width):
            yield Paragraph(_words(line), 2 if line.isupper() else 1)
            continue
        if held and re.search(r"[a-z]-$", held[-1]) and line[:1].islower():
            line = held.pop()[:-1] + line
        held += line.split()
        stops_early = closes_sentence(line) and not following[:1].islower() and not 0.8 * width < len(line) <= 100
        if held and (not following or stops_early or LIST_MARKER.match(following) or following.isupper()):
            yield Paragraph(tuple(map(Word, held)))
            held = []


def _is_plain_heading(line: str, following: str, width: int) -> bool:
    if not looks_like_title(line) or following[:1].islower():
        return False
    plain = not (LIST_MARKER.match(line) or closes_sentence(line) or re.search(r"\d|:", line))
    return line.isupper() or (plain and len(line.split()) <= 5 and len(line) < 0.6 * width)
