"""SQLite connections that outlive a request."""

import sqlite3
from contextlib import closing

import pytest
from django.db.utils import ConnectionHandler

from meeplerules.environment import sqlite_database


@pytest.fixture
def file(tmp_path):
    with closing(sqlite3.connect(tmp_path / "kept.sqlite3")) as database:
        database.executescript("CREATE TABLE dice (face); INSERT INTO dice VALUES (1), (2), (3)")
    return tmp_path / "kept.sqlite3"


@pytest.fixture
def connect(file, monkeypatch, django_db_blocker):
    """Gives a new wrapper, as each request's thread gets."""
    monkeypatch.setattr("runtime.sqlite.base.MOST_KEPT", 1)

    def connected():
        wrapper = ConnectionHandler({"default": sqlite_database(file) | {"ENGINE": "runtime.sqlite"}})["default"]
        wrapper.ensure_connection()
        return wrapper

    with django_db_blocker.unblock():
        yield connected


def count(wrapper):
    with wrapper.cursor() as cursor:
        return cursor.execute("SELECT count(*) FROM dice").fetchone()[0]


def test_only_so_many_are_kept_and_each_serves_one_request_at_a_time(connect):
    first, second = connect(), connect()
    kept, spare = first.connection, second.connection
    first.close()
    second.close()
    assert connect().connection is kept
    assert connect().connection not in (kept, spare)
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        spare.execute("SELECT 1")


def test_a_half_read_query_hides_no_later_write_from_the_next_request(connect):
    reader, writer = connect(), connect()
    abandoned = reader.cursor()
    assert abandoned.execute("SELECT face FROM dice").fetchone() == (1,)
    reader.close()
    writer.cursor().execute("INSERT INTO dice VALUES (4)")
    assert count(connect()) == 4


def test_an_unfinished_transaction_is_undone_and_not_handed_on(connect):
    writer = connect()
    writer.cursor().execute("BEGIN IMMEDIATE")
    writer.cursor().execute("DELETE FROM dice")
    writer.close()
    assert count(connect()) == 3
