"""The trigram index over folded names, which each database builds in its own way.

SQLite's index gives its rows in the order of their ids, so an id starts with the name's lack of popularity: a query
can then stop at its limit. Two leading carets make even one letter a trigram that matches the start of a name.
"""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

ENTRY = "((255 - {row}.popularity) << 40) + {row}.id, '^^' || {row}.key"
ADD = f"INSERT INTO catalog_trigrams (rowid, key) VALUES ({ENTRY.format(row='new')});"
REMOVE = f"INSERT INTO catalog_trigrams (catalog_trigrams, rowid, key) VALUES ('delete', {ENTRY.format(row='old')});"

CREATE = {
    "sqlite": [
        "CREATE VIRTUAL TABLE catalog_trigrams USING fts5(key, content='', columnsize=0, tokenize='trigram case_sensitive 1')",
        f"INSERT INTO catalog_trigrams (rowid, key) SELECT {ENTRY.format(row='n')} FROM catalog_searchname n",
        f"CREATE TRIGGER catalog_trigrams_insert AFTER INSERT ON catalog_searchname BEGIN {ADD} END",
        f"CREATE TRIGGER catalog_trigrams_delete AFTER DELETE ON catalog_searchname BEGIN {REMOVE} END",
        f"CREATE TRIGGER catalog_trigrams_update AFTER UPDATE ON catalog_searchname BEGIN {REMOVE} {ADD} END",
    ],
    "postgresql": [
        "CREATE EXTENSION IF NOT EXISTS pg_trgm",
        "CREATE INDEX catalog_trigrams ON catalog_searchname USING gin (key gin_trgm_ops) WITH (gin_pending_list_limit = 256)",
    ],
}
DROP = {
    "sqlite": [
        *(f"DROP TRIGGER catalog_trigrams_{event}" for event in ("insert", "delete", "update")),
        "DROP TABLE catalog_trigrams",
    ],
    "postgresql": ["DROP INDEX catalog_trigrams"],
}


def create(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in CREATE[editor.connection.vendor]:
        editor.execute(statement)


def drop(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    for statement in DROP[editor.connection.vendor]:
        editor.execute(statement)


class Migration(migrations.Migration):
    dependencies = [("catalog", "0002_shelves_tokens_and_names")]
    operations = [migrations.RunPython(create, drop)]
