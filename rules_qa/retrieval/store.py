"""The folder that holds the two models: which of them are there, and fetching those of this version once."""

import hashlib
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from rules_qa.retrieval.filenames import TOKENIZER, WEIGHTS

Progress = Callable[[int, int], None]

DIMENSIONS = 384
TRAINED = Path(__file__).with_name("trained")


@dataclass(frozen=True)
class Model:
    job: str
    repository: str
    revision: str
    files: tuple[str, ...]
    size: int

    @property
    def adapter(self) -> Path:
        return TRAINED / f"{self.job}.safetensors"

    @property
    def untrained_name(self) -> str:
        return f"{self.repository.partition('/')[2]}-{self.revision[:8]}-int8"

    @cached_property
    def name(self) -> str:
        return f"{self.untrained_name}-{hashlib.sha256(self.adapter.read_bytes()).hexdigest()[:8]}"

    def copies(self, folder: Path) -> list[Path]:
        """This version's first, and then those that other versions converted."""
        found = sorted(weights.parent for weights in folder.glob(f"{self.untrained_name}*/model.bin"))
        return sorted(found, key=lambda copy: copy.name != self.name)


EMBEDDER = Model(
    "embedder",
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    ("config.json", TOKENIZER, WEIGHTS),
    479_723_763,
)
RERANKER = Model(
    "reranker",
    "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    "1427fd652930e4ba29e8149678df786c240d8825",
    ("config.json", WEIGHTS),
    470_593_589,
)
MODELS = (EMBEDDER, RERANKER)
DOWNLOAD_BYTES = sum(model.size for model in MODELS)
# Stored vectors are also out of date when the texts that they stand for are cut differently: raise the number.
MODEL_NAME = f"{EMBEDDER.name}/5"


class ModelsUnavailable(Exception):
    """The models could not be fetched or stored. The message says why, in one line."""


def models_ready(folder: Path) -> bool:
    """An earlier version's models also answer, until this version's arrive."""
    return all(model.copies(folder) for model in MODELS)


def models_current(folder: Path) -> bool:
    return all(folder / model.name in model.copies(folder) for model in MODELS)


def vectors_name(folder: Path) -> str:
    """What `embed_book` calls the vectors that it makes with the models in this folder."""
    return next(map(vectors_name_of, EMBEDDER.copies(folder)), MODEL_NAME)


def vectors_name_of(embedder: Path) -> str:
    return MODEL_NAME.replace(EMBEDDER.name, embedder.name)


def fetch_models(folder: Path, progress: Progress | None = None) -> None:
    """Downloads and converts what is missing. A second process waits for the first, and then has nothing to do."""
    if models_current(folder):
        return
    from filelock import FileLock

    meter = _Meter(progress)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "fetch.lock"):
            # A new embedder makes every book's vectors useless, so it comes last, when nothing else can fail.
            for model in (RERANKER, EMBEDDER):
                finished = meter.done + model.size
                if not (folder / model.name / "model.bin").is_file():
                    _install(model, folder, meter)
                shutil.rmtree(_workplace(model, folder), ignore_errors=True)
                for older in model.copies(folder)[1:]:
                    shutil.rmtree(older, ignore_errors=True)
                meter.done = finished
    except OSError as error:
        raise ModelsUnavailable(f"The models cannot be stored in {folder}: {error.strerror or error}") from error
    if progress:
        progress(DOWNLOAD_BYTES, DOWNLOAD_BYTES)


class _Meter:
    def __init__(self, progress: Progress | None) -> None:
        self.progress = progress
        self.done = 0
        self.reported_at = 0.0

    def add(self, count: int) -> None:
        self.done += count
        if self.progress and time.monotonic() - self.reported_at >= 0.5:
            self.reported_at = time.monotonic()
            self.progress(min(self.done, DOWNLOAD_BYTES - 1), DOWNLOAD_BYTES)


def _workplace(model: Model, folder: Path) -> Path:
    return folder / f"{model.name}.partial"


def _install(model: Model, folder: Path, meter: _Meter) -> None:
    """The model's folder appears by one rename, so an interruption leaves it whole or absent."""
    from rules_qa.retrieval.conversion import convert

    original = download(model, _workplace(model, folder), meter.add)
    converted = original / "converted"
    shutil.rmtree(converted, ignore_errors=True)
    try:
        convert(original, model.adapter, converted)
    except ValueError as error:
        shutil.rmtree(original)
        raise ModelsUnavailable(f"{model.repository} arrived damaged: {error}") from error
    shutil.rmtree(folder / model.name, ignore_errors=True)
    converted.rename(folder / model.name)


def download(model: Model, target: Path, count_bytes: Callable[[int], None] = lambda count: None) -> Path:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.utils.tqdm import tqdm

    class Bar(tqdm):
        def __init__(self, *args: Any, **options: Any) -> None:
            count_bytes(options.get("initial", 0))
            super().__init__(*args, **options | {"disable": True})  # type: ignore[no-untyped-call]

        def update(self, n: float | None = 1) -> None:
            count_bytes(int(n or 0))

        def update_transfer(self, *details: Any, **options: Any) -> None:
            """With these two, the hub's Xet download makes no second bar for the same bytes."""

        set_transfer_postfix_str = update_transfer

    try:
        for name in model.files:
            hf_hub_download(model.repository, name, revision=model.revision, local_dir=target, tqdm_class=Bar)
    except Exception as error:  # The hub's client raises the errors of whichever HTTP library it is built on.
        reason = (str(error).strip() or type(error).__name__).splitlines()[0]
        raise ModelsUnavailable(f"{model.repository} cannot be downloaded: {reason}") from error
    return target
