"""Small files in each format, made in memory."""

import io
import json
import tarfile
import zipfile
from xml.sax.saxutils import escape, quoteattr

RANKS_HEADER = (
    "id,name,yearpublished,rank,bayesaverage,average,usersrated,is_expansion,abstracts_rank,familygames_rank\n"
)
COLLECTION_HEADER = (
    "objectname,objectid,rating,weight,own,comment,average,avgweight,rank,originalname,minplayers,maxplayers,"
    "playingtime,maxplaytime,minplaytime,yearpublished,bggrecplayers,bggbestplayers,year,itemtype\n"
)


def item(bgg_id=1, name="Harbour", kind="boardgame", description="", more="", **numbers):
    values = "".join(f'<{tag} value="{value}"/>' for tag, value in numbers.items())
    return (
        f'<item type="{kind}" id="{bgg_id}"><name type="primary" value={quoteattr(name)}/>'
        f"<description>{escape(description)}</description>{values}{more}</item>"
    )


def link(kind, value, bgg_id=1, inbound=False):
    side = ' inbound="true"' if inbound else ""
    return f'<link type="boardgame{kind}" id="{bgg_id}" value={quoteattr(value)}{side}/>'


def ratings(rank="120", average="7.5", weight="2.25", users="900"):
    return (
        f'<statistics><ratings><usersrated value="{users}"/><average value="{average}"/><bayesaverage value="6.1"/>'
        f'<ranks><rank name="boardgame" value="{rank}"/><rank name="familygames" value="7"/></ranks>'
        f'<averageweight value="{weight}"/></ratings></statistics>'
    )


def reply(*items):
    return f'<?xml version="1.0" encoding="utf-8"?><items termsofuse="x">{"".join(items)}</items>'


HARBOUR = item(
    description="Load the ships.",
    more='<name type="alternate" value="Il Porto"/><thumbnail>//pictures.example/1.jpg</thumbnail>'
    + link("mechanic", "Memory")
    + link("mechanic", "Deck, Bag, and Pool Building")
    + link("designer", "First Designer")
    + ratings(),
    yearpublished=2001,
    minplayers=2,
    maxplayers=5,
    playingtime=60,
    minplaytime=30,
    maxplaytime=60,
    minage=10,
)


def lines(*games):
    return "".join(json.dumps(game) + "\n" for game in games)


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files, compression="gz"):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode=f"w:{compression}") as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def workbook(**sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()
