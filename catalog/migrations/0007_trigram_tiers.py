"""On PostgreSQL, popular names and the others get a trigram index each, so that a search can stop after the first."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

INDEX = "CREATE INDEX {} ON catalog_searchname USING gin (key gin_trgm_ops) WITH (gin_pending_list_limit = 256)"


def split(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP INDEX catalog_trigrams")
        editor.execute(INDEX.format("catalog_trigrams") + " WHERE popularity >= 60")
        editor.execute(INDEX.format("catalog_obscure_trigrams") + " WHERE popularity < 60")


def join(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    if editor.connection.vendor == "postgresql":
        editor.execute("DROP INDEX catalog_trigrams, catalog_obscure_trigrams")
        editor.execute(INDEX.format("catalog_trigrams"))


class Migration(migrations.Migration):
    dependencies = [("catalog", "0006_list_indexes")]
    operations = [migrations.RunPython(split, join)]
