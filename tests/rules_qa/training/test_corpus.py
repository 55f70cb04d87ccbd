import random

from rules_qa.training import corpus
from rules_qa.training.corpus import OWN_QUESTIONS, changing_subject, digest, in_one_language, set_aside

BACKWARDS = "You may never move backwards."


def test_evidence_is_found_by_its_text_its_digest_or_its_first_words(examples):
    found = examples(
        [{"text": "you may NEVER move back-wards"}],
        [{"digest": digest(BACKWARDS)}],
        [{"en": "You may never", "it": "You may"}],
    )
    assert [each.text.cut.text(*each.evidence) for each in found] == [BACKWARDS] * 6


def test_a_question_whose_evidence_is_gone_is_left_out_and_not_taken_for_unanswered(examples):
    found = examples([{"text": "Herons steal two fish a day."}], [])
    assert [(each.question, each.evidence) for each in found] == [("en 1", ()), ("it 1", ())]


def test_a_guides_evidence_is_a_whole_paragraph_without_its_marks(examples, tmp_path, monkeypatch):
    monkeypatch.setattr(corpus, "GUIDES", tmp_path)
    (tmp_path / "herons.it.md").write_text(
        "## Preparazione {#setup}\n\n- [2] In due, tre carte. Poi si parte. {p. 2}\n- Altro. {§ Setup}\n"
    )
    [example] = examples([{"en": "With two", "it": "In due"}], book="herons")
    assert example.text.cut.text(*example.evidence) == "• In due, tre carte. Poi si parte."


def test_a_change_of_subject_comes_after_a_question_on_another_rule(examples):
    found = examples([{"text": BACKWARDS}], [{"text": BACKWARDS}], [{"text": "The youngest player starts."}])
    changes = changing_subject(found, random.Random(1))
    assert [each.after for each in changes if each.line < 3] == ["en 2", "en 2", "it 2", "it 2"]


def test_the_questions_that_fit_the_weights_and_those_that_measure_them_differ(examples, monkeypatch):
    found = examples(*[[]] * 4)
    assert set_aside(found, for_fitting=True) == []
    monkeypatch.setattr(corpus, "SET_ASIDE", {"lanterns"})
    halves = [[each.question for each in in_one_language(set_aside(found, fits))] for fits in (True, False)]
    assert halves == [["en 0", "it 3"], ["it 1", "en 2"]]


def test_no_question_of_ours_is_on_a_game_that_the_assistant_is_scored_on():
    scored = {"azul", "bang", "catan", "monopoly", "my-shelfie", "risiko", "risk", "sorry", "ticket-to-ride", "uno"}
    games = [file.name.partition(".")[0] for file in OWN_QUESTIONS.iterdir()]
    assert len(games) > 50
    assert not [game for game in games if game.removesuffix("-europe") in scored]
