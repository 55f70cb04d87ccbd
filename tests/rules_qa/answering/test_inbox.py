"""The editors' inbox of questions."""

from uuid import uuid4

from django.test import Client
from django.utils import timezone, translation

from catalog.faq import written_faq
from rules_qa.answering import inbox
from rules_qa.models import Citation, Question, Rulebook
from tests.rules_qa.samples import ON_STORMS, pdf


def listed():
    return inbox.topics(list(inbox.inbox()))


def test_it_lists_what_was_not_useful_found_nothing_or_is_asked_often(add_book, ask, client):
    add_book()
    ask("Carbonara recipe?"), ask("carbonara RECIPE")
    client.post(f"{ask().get_absolute_url()}rating/", {"useful": "no"})
    for _ in range(inbox.OFTEN):
        ask("Who is the winner?", by=Client())
        ask("How many coins for a lantern?")  # by one person
    counts = [(each.not_useful, each.nothing_found, each.askers) for each in listed()]
    assert counts == [
        (1, 0, 1),
        (0, 0, 3),
        (0, 2, 1),
    ]


def test_it_holds_nothing_that_was_put_to_a_private_book(add_book, ask, anna, client):
    client.force_login(anna)
    add_book(owner=anna)
    question = ask("Carbonara recipe?")
    assert (listed(), inbox.topic(question.pk)) == ([], None)


def test_a_dismissed_question_comes_back_when_it_is_asked_again(add_book, ask):
    add_book()
    inbox.dismiss(ask("Carbonara recipe?").pk)
    assert listed() == []
    ask("Carbonara recipe?")
    assert len(listed()) == 1


def test_an_entry_made_from_a_question_has_its_source_and_leads_from_then_on(add_book, ask):
    add_book(pdf())
    ask()
    Question.objects.update(useful=False)
    [topic] = listed()
    entry = inbox.draft_entry(topic, inbox.sources_for(topic)[0])
    entry.answer_en = "It returns to the nearest island."
    entry.save()
    assert (entry.question_en, entry.source_title, entry.source_page) == (ON_STORMS, "Official rulebook", 2)
    assert ask().faq_entry == entry


def test_an_entry_from_a_house_rulebook_links_to_its_section_in_the_reader_s_language(game):
    topic = inbox.Topic(uuid4(), game, "Si mescola?", "it", 1, 1, 0, timezone.now())
    book = Rulebook(house_key="deuce", language="it", title="Regole di Deuce")
    entry = inbox.draft_entry(topic, Citation(rulebook=book, quote="Si mescola.", anchor="deck"))
    with translation.override("en"):
        source = written_faq(game, entry).source
    assert (source.title, source.url) == ("House rulebook", f"/en/games/{game.slug}/rules/#deck")
