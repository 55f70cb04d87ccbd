import pytest

from rules_qa.retrieval import store
from rules_qa.retrieval.faq import match_faq
from rules_qa.retrieval.results import FaqQuestions

ENTRIES = [
    FaqQuestions("tie", ("Who wins a tie?", "Chi vince in caso di parità?", "How are ties broken?")),
    FaqQuestions("end", ("When does the game end?", "Quando finisce la partita?")),
    FaqQuestions("deck", ("What happens when the deck runs out?", "Che cosa succede quando finisce il mazzo?")),
    FaqQuestions("pile", ("Can I play on an opponent’s pile?", "Posso giocare sulla pila di un avversario?")),
    FaqQuestions("trade", ("Can I trade before rolling the dice?", "Posso commerciare prima di tirare i dadi?")),
    FaqQuestions("king", ("Can a man capture a king?", "Una pedina può catturare una dama?")),
    FaqQuestions("jail", ("How do I get out of jail?", "Come si esce di prigione?")),
    FaqQuestions("seven", ("How many cards do I discard on a 7?",)),
    FaqQuestions(
        "buy",
        (
            "Can I buy when it is not my turn?",
            "Posso comprare quando non è il mio turno?",
            "Posso comprare fuori turno?",
        ),
    ),
    FaqQuestions("wild", ("How does the joker work?", "Come funziona il jolly?", "A che cosa serve il jolly?")),
    FaqQuestions("own", ("Do I score on a space of my own colour?",)),
]
REWORDINGS = [
    ("who wins a tie", "tie"),
    ("Who wins if there's a tie?", "tie"),
    ("chi vince se c'è un pareggio?", "tie"),
    ("When is the game over?", "end"),
    ("quando termina il gioco", "end"),
    ("è finito il mazzo, che si fa?", "deck"),
    ("Am I allowed to play on another player's pile?", "pile"),
    ("si può giocare sulle pile degli avversari?", "pile"),
    ("May I swap before I throw the dice?", "trade"),
    ("come faccio a uscire di prigione?", "jail"),
    ("Quante carte scarto con il sette?", "seven"),
    ("how is a tie broken", "tie"),
    ("Si può comprare fuori turno?", "buy"),
    ("A cosa serve il jolly?", "wild"),
]
NEAR_MISSES = [
    "Who loses a tie?",
    "Who wins?",
    "When does my turn end?",
    "Quando inizia la partita?",
    "What happens when my hand runs out?",
    "Can I play on my own pile?",
    "Posso giocare sulla mia pila?",
    "Must I play on an opponent's pile?",
    "Can I play an X on an opponent's pile?",
    "Can I trade after rolling the dice?",
    "Posso commerciare dopo aver tirato i dadi?",
    "Can I trade without rolling the dice?",
    "Can I build before rolling the dice?",
    "Can a king capture a man?",
    "Una dama può catturare una pedina?",
    "Can a man not capture a king?",
    "How do I get into jail?",
    "Who gets out of jail?",
    "How many cards do I discard on an 8?",
    "How many cards do I draw on a 7?",
    "Can an opponent play on my pile?",
    "Can a man be captured by a king?",
    "Una pedina può essere catturata da una dama?",
    "Do I score on a space of another colour?",
    "Can I buy on my turn?",
    "What happens when I run out of cards?",
    "",
    "???",
]


@pytest.fixture(params=["with models", "without"])
def models(request):
    return request.getfixturevalue("real_models") if request.param == "with models" else None


def test_rewordings_match(models):
    assert [(question, match_faq(question, ENTRIES, models)) for question, _ in REWORDINGS] == REWORDINGS


def test_near_misses_match_nothing(models):
    assert [question for question in NEAR_MISSES if match_faq(question, ENTRIES, models)] == []


@pytest.mark.parametrize(
    ("question", "key"), [("Siamo a pari punti, chi ha vinto?", "tie"), ("Che effetto ha il jolly?", "wild")]
)
def test_the_reranker_matches_what_the_words_do_not(real_models, question, key):
    assert [match_faq(question, ENTRIES, folder) for folder in (real_models, None)] == [key, None]


def test_two_entries_that_the_reranker_finds_alike_give_none(real_models):
    twin = FaqQuestions("twin", ("What does the joker do?", "A che cosa serve il jolly?"))
    assert [match_faq("Che effetto ha il jolly?", each, real_models) for each in ([twin], [*ENTRIES, twin])] == [
        "twin",
        None,
    ]


def test_an_earlier_versions_reranker_is_not_asked(real_models, tmp_path):
    for model in store.MODELS:
        (tmp_path / model.untrained_name).symlink_to(model.copies(real_models)[0])
    assert [match_faq(each, ENTRIES, tmp_path) for each in ("Che effetto ha il jolly?", "who wins a tie")] == [
        None,
        "tie",
    ]


def test_two_entries_that_fit_alike_give_none_unless_one_is_the_very_question():
    twins = [FaqQuestions(1, ("Who wins a tie?",)), FaqQuestions(2, ("Who is the winner of a tie?",))]
    assert match_faq("Who wins if tied?", twins, None) is None
    assert match_faq("who wins a tie", twins, None) == 1
