"""The folder of the real models, for the tests that need them."""

import os
from pathlib import Path

import pytest
from platformdirs import user_cache_dir

from rules_qa.retrieval.store import models_ready


@pytest.fixture(scope="session")
def models():
    folder = Path(os.environ.get("MEEPLERULES_MODELS") or Path(user_cache_dir("meeplerules")) / "models")
    if not models_ready(folder):
        pytest.skip("The models are missing: run `meeplerules prepare` to fetch them.")
    return folder
