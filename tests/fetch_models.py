"""Fetches the assistant's models for the tests that need them, without preparing a site."""

import sys

from meeplerules.environment import models_folder
from rules_qa.retrieval.store import ModelsUnavailable, fetch_models

if __name__ == "__main__":
    try:
        fetch_models(models_folder() or sys.exit("MEEPLERULES_MODELS is off."))
    except ModelsUnavailable as error:
        sys.exit(str(error))
