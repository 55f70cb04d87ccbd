"""A damaged or foreign archive is refused before anything changes, and a backup never spoils another file."""

import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from meeplerules.backups.archive import DATABASE, MANIFEST, BackupError, checked_archive, write_archive

FILES = {DATABASE: b"rows " * 500, "uploads/books/one.pdf": b"pages " * 500}


def written(folder, files=FILES):
    write_archive(path := folder / "backup.zip", ((name, io.BytesIO(content)) for name, content in files.items()))
    return path


def rewritten(path, change):
    with zipfile.ZipFile(path) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return path


def refusal_of(path):
    """No test here has a database, so a restore that touched it would fail in another way."""
    with pytest.raises(CommandError) as refusal:
        call_command("restore", path, "--force")
    return str(refusal.value)


def as_a_later_format(members):
    members[MANIFEST] = json.dumps({"format": 99})


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda members: members.pop("uploads/books/one.pdf"), "one.pdf is missing"),
        (lambda members: members.update({DATABASE: b"cows " * 500}), "does not match its checksum"),
        (lambda members: members.pop(MANIFEST), "no manifest"),
        (as_a_later_format, "newer MeepleRules"),
        (lambda members: None, "database is damaged"),
    ],
)
def test_a_damaged_backup_is_refused_with_its_cause(tmp_path, change, cause):
    assert cause in refusal_of(rewritten(written(tmp_path), change))


def test_a_name_that_leaves_the_uploads_is_refused(tmp_path):
    assert "outside the uploads" in refusal_of(written(tmp_path, FILES | {"uploads/../secret_key": b"x"}))


def test_a_missing_file_is_named(tmp_path):
    assert "No such file" in refusal_of(tmp_path / "none.zip")


@given(st.data())
def test_a_cut_or_flipped_archive_is_refused_or_reads_the_same(tmp_path_factory, data):
    path = written(tmp_path_factory.mktemp("flipped"))
    content = bytearray(path.read_bytes())
    at = data.draw(st.integers(0, 999)) * len(content) // 1000
    content[at] ^= data.draw(st.integers(1, 255))
    path.write_bytes(content[: at + 1] if data.draw(st.booleans()) else content)
    try:
        with checked_archive(path) as (archive, manifest):
            found = {name: archive.read(name) for name in manifest.files}
    except BackupError:
        return
    assert found == FILES


def test_a_backup_that_fails_leaves_the_last_one_whole(tmp_path):
    def failing():
        yield DATABASE, io.BytesIO(b"half")
        raise OSError("No space left on device")

    before = (path := written(tmp_path)).read_bytes()
    with pytest.raises(OSError, match="No space"):
        write_archive(path, failing())
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


def test_a_backup_does_not_overwrite_another_kind_of_file(db, tmp_path):
    (notes := tmp_path / "notes.txt").write_text("Mine")
    with pytest.raises(CommandError, match="is not a backup"):
        call_command("backup", notes)
    assert notes.read_text() == "Mine"
