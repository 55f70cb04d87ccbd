import json
from importlib.util import find_spec

import pytest

from rules_qa.training import corpus
from rules_qa.training.corpus import Corpus
from tests.rules_qa.retrieval.books import LANTERNS

# PyTorch comes only with the `train` extra.
collect_ignore = [] if find_spec("torch") else ["test_associations.py", "test_network.py"]


@pytest.fixture
def examples(tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "OWN_QUESTIONS", tmp_path / "none")
    (tmp_path / "lanterns.en.md").write_text(LANTERNS)

    def load(*evidence, book="lanterns.en"):
        rows = [
            {"book": book, "en": f"en {at}", "it": f"it {at}", "evidence": each} for at, each in enumerate(evidence)
        ]
        (tmp_path / "questions.jsonl").write_text("\n".join(map(json.dumps, rows)))
        return Corpus(tmp_path, tmp_path / "kept").examples(tmp_path / "questions.jsonl")

    return load
