"""Keeps a spreadsheet from running a cell of our CSV as a formula, in a way that reading undoes."""

import re

# Excel splits at semicolons in much of Europe, so a formula could also start in the middle of a cell.
RISK = r"""(?='*(?:[\t\r]|[\s"]*[=+\-@＝＋－＠]))"""
INNER_RISK = r"""(?='*[ "]*=)"""
UNGUARDED = re.compile(rf"\A{RISK}|(?<=[;\t\r\n]){INNER_RISK}")
GUARDED = re.compile(rf"\A'{RISK}|(?<=[;\t\r\n])'{INNER_RISK}")


def guarded(text: str) -> str:
    return UNGUARDED.sub("'", text)


def unguarded(text: str) -> str:
    return GUARDED.sub("", text) if "'" in text else text
