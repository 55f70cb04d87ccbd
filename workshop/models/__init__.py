"""The jobs that editors start, and what is kept so that they can be undone."""

from workshop.models.batches import BatchFile, RulebookBatch
from workshop.models.imports import Import, ImportedChange
from workshop.models.removals import Removal

__all__ = ["BatchFile", "Import", "ImportedChange", "Removal", "RulebookBatch"]
