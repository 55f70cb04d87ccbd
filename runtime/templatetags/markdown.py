"""Editors' Markdown as HTML. Raw HTML stays text, and no picture or script address gets through."""

from django import template
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

register = template.Library()

_parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("table").disable(["image", "code"])


@register.filter
def markdown(text: str) -> SafeString:
    return SafeString(_parser.render(text))
