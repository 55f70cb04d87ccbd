"""Keeps the Italian catalog in step with the code. It needs GNU gettext.

`python -m tests.translations` adds new texts to the catalog, drops unused ones and compiles it.
With `--check` it changes nothing, and fails where a text has no Italian or the compiled catalog is stale.
"""

import re
import shutil
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import django
import polib
from django.conf import settings
from django.core.management import call_command

ROOT = Path(__file__).resolve().parent.parent
CATALOG = ROOT / "meeplerules/locale/it/LC_MESSAGES/django.po"
SOURCES = ("accounts", "catalog", "meeplerules", "play", "rules_qa", "runtime", "templates", "workshop")
PLACEHOLDER = re.compile(r"%\(\w+\)|\{\w+\}")


def texts_in_the_code():
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        for name in SOURCES:
            shutil.copytree(ROOT / name, name, ignore=shutil.ignore_patterns("locale", "static", "__pycache__"))
        settings.configure(LOCALE_PATHS=[Path(folder) / "locale"])
        django.setup()
        call_command("makemessages", "--locale=it", "--add-location=file", verbosity=0)
        return polib.pofile("locale/it/LC_MESSAGES/django.po")


def updated_catalog():
    catalog = polib.pofile(str(CATALOG), wrapwidth=120)
    known = {entry.msgid_with_context: entry for entry in catalog}
    catalog[:] = texts_in_the_code()
    for entry in catalog:
        old = known.get(entry.msgid_with_context)
        if old and bool(old.msgid_plural) == bool(entry.msgid_plural):
            entry.msgstr, entry.msgstr_plural = old.msgstr, old.msgstr_plural
    return catalog


def faults_in(catalog):
    for entry in catalog:
        offered = set(PLACEHOLDER.findall(entry.msgid + entry.msgid_plural))
        used = set(PLACEHOLDER.findall(" ".join([entry.msgstr, *entry.msgstr_plural.values()])))
        if not entry.translated():
            yield f"No Italian for {entry.msgid!r}"
        elif used - offered:
            yield f"The Italian for {entry.msgid!r} has unknown placeholders: {sorted(used - offered)}"


def main():
    catalog, compiled = updated_catalog(), CATALOG.with_suffix(".mo")
    if "--check" not in sys.argv:
        catalog.save()
        catalog.save_as_mofile(str(compiled))
    faults = list(faults_in(catalog))
    if compiled.read_bytes() != catalog.to_binary():
        faults.append("The compiled catalog is stale: run `make translations`.")
    print("\n".join(faults) or f"All {len(catalog)} texts have their Italian.")
    return bool(faults)


if __name__ == "__main__":
    sys.exit(main())
