"""The models' arrival, and what the site does before and after it."""

import pytest

from rules_qa.books import lookup, vectors
from rules_qa.books.child_process import errand
from rules_qa.models import RulebookText, SearchSetup
from rules_qa.retrieval import store
from rules_qa.retrieval.results import Vectors
from tests.rules_qa.samples import REGOLE


def install(folder, *names):
    for name in names:
        (folder / name).mkdir()
        (folder / name / "model.bin").touch()


def offline(folder, progress):
    raise store.ModelsUnavailable("No network")


@pytest.fixture
def hub(settings, tmp_path, monkeypatch):
    """Stands in for the download and the embedder, and lists what they were asked to do."""
    settings.MODELS_FOLDER = tmp_path
    calls = []

    def fetch(folder, progress):
        calls.append("fetch")
        install(folder, *(model.name for model in store.MODELS))
        progress(store.DOWNLOAD_BYTES // 2, store.DOWNLOAD_BYTES)

    def embed(text, folder, progress):
        calls.append("embed")
        return Vectors(store.vectors_name(folder), b"vectors")

    monkeypatch.setattr(store, "fetch_models", fetch)
    monkeypatch.setattr(lookup, "embed", embed)
    return calls


def prepare(in_background=False):
    lines = []
    vectors.prepare_search(lines.append, in_background=in_background)
    return "\n".join(lines)


@pytest.mark.parametrize("in_background", [False, True])
def test_the_models_are_fetched_once_and_books_are_indexed_when_they_arrive(add_book, hub, in_background):
    add_book()
    assert f"{vectors.DOWNLOAD_MEGABYTES} MB" in prepare(in_background)
    assert prepare(in_background) == ""
    assert hub == ["fetch", "embed"]
    assert RulebookText.objects.get().vectors_model.startswith(store.EMBEDDER.name)


def test_a_new_book_is_indexed_at_once_and_all_again_when_the_format_changes(add_book, hub, monkeypatch):
    prepare()
    add_book(), add_book(REGOLE)
    assert hub.count("embed") == 2
    monkeypatch.setattr(store, "MODEL_NAME", "a newer one")
    prepare()
    assert hub.count("embed") == 4


def test_offline_the_site_is_still_prepared_and_says_that_it_searches_by_keywords(add_book, hub, monkeypatch, client):
    monkeypatch.setattr(store, "fetch_models", offline)
    add_book()
    assert "No network. Until the models arrive" in prepare()
    prepare(in_background=True)
    assert SearchSetup.objects.get().error_detail == "No network"
    assert "by keywords only" in client.get("/en/games/harbour/ask/").text


def test_an_upgraded_site_keeps_its_models_while_offline_and_later_takes_the_new_ones(
    add_book, hub, monkeypatch, tmp_path
):
    add_book()
    install(tmp_path, *(model.untrained_name for model in store.MODELS))
    with monkeypatch.context() as patch:
        patch.setattr(store, "fetch_models", offline)
        assert "keeps the earlier ones" in prepare()
    assert vectors.ready_models() == tmp_path
    assert RulebookText.objects.get().vectors_model.startswith(f"{store.EMBEDDER.untrained_name}/")
    assert "The earlier models answer meanwhile" in prepare(in_background=True)
    assert RulebookText.objects.get().vectors_model.startswith(f"{store.EMBEDDER.name}/")


def test_the_page_shows_the_downloads_size_and_progress(add_book, hub, client):
    add_book()
    SearchSetup.objects.create(status="running", steps_done=42, steps=100)
    assert f"42% of {vectors.DOWNLOAD_MEGABYTES} MB" in client.get("/en/games/harbour/ask/").text


def test_with_the_models_off_nothing_is_fetched(add_book):
    add_book()
    assert (prepare(), SearchSetup.objects.count()) == ("", 0)


def test_broken_models_leave_keyword_search(add_book, hub, ask):
    add_book()
    prepare()  # the folder counts as ready, and is empty
    question = ask()
    assert (question.mode, question.keywords_only) == ("passages", True)


def test_an_errand_runs_in_another_process_and_passes_its_error_on(settings, tmp_path):
    settings.PROCESS_POOLS = True
    (tmp_path / "file").touch()
    with errand() as child, pytest.raises(store.ModelsUnavailable, match="cannot be stored") as failure:
        child.run(store.fetch_models, tmp_path / "file" / "models")
    assert "concurrent/futures/process.py" in str(failure.value.__cause__).replace("\\", "/")
