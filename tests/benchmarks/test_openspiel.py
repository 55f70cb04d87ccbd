"""The match against OpenSpiel counts each game for the side that won it."""

from dataclasses import replace

import pytest

from benchmarks.openspiel import main
from play.games.registry import playable_games


def let_hard_search(monkeypatch, key, positions):
    game = playable_games()[key]
    monkeypatch.setitem(playable_games(), key, replace(game, bots=replace(game.bots, hard_budget=positions)))


@pytest.mark.parametrize("key", ["reversi", "checkers"])
def test_a_short_search_beats_a_blind_opponent_from_either_seat(key, monkeypatch, capsys):
    let_hard_search(monkeypatch, key, 300)
    main(["--game", key, "--games", "2", "--simulations", "2"])
    assert f"| {key} | 2 | 0 | 0 |" in capsys.readouterr().out


def test_a_missed_target_fails_the_command(monkeypatch):
    let_hard_search(monkeypatch, "reversi", 0)
    with pytest.raises(SystemExit, match="fewer than half of its games in: reversi"):
        main(["--game", "reversi", "--games", "1", "--simulations", "100"])
