"""These need the `train` extra."""

from dataclasses import replace

import numpy as np

from rules_qa.retrieval.associations import word_vectors
from rules_qa.training import associations

YOUNGEST, BACKWARDS = "The youngest player starts.", "You may never move backwards."


def test_a_word_of_many_games_comes_to_point_at_its_answers_and_one_games_word_is_dropped(
    examples, tmp_path, monkeypatch
):
    monkeypatch.setattr(associations, "FILE", tmp_path / "learnt.npz")
    starts, _, moves, _ = examples([{"text": YOUNGEST}], [{"text": BACKWARDS}])
    games = [replace(starts.text, name=f"game-{at}.en") for at in range(10)]
    asked = [(starts, "opener"), (moves, "crabwise")]
    associations.train_associations(
        [replace(each, text=game, question=word) for game in games for each, word in asked]
        + [replace(starts, question="zorblat")]
    )
    with np.load(associations.FILE) as learnt:
        vectors = dict(zip(learnt["features"].tolist(), learnt["vectors"], strict=True))
    assert word_vectors.cache_info().currsize == 0  # The later steps must read the new file.
    assert "?zorblat" not in vectors
    assert vectors["?open"] @ vectors[".youngest"] > 0 > vectors["?open"] @ vectors[".backward"]
    assert vectors["?crabwis"] @ vectors[".backward"] > 0 > vectors["?crabwis"] @ vectors[".youngest"]
