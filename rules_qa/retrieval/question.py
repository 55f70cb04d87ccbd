"""A question as it is searched: its words that carry meaning, and what the glossary says of each."""

from dataclasses import dataclass, replace
from functools import cached_property

from rules_qa.reading.language import detect_language
from rules_qa.retrieval.associations import ASKED, features_of
from rules_qa.retrieval.words import LANGUAGES, STOP_WORDS, Meaning, meanings_in, words_of

MAX_QUESTION = 1000
MAX_PREVIOUS = 120


@dataclass(frozen=True)
class Term:
    """`meanings` are the glossary's, for the word itself and for the phrases that it is part of."""

    word: str
    meanings: tuple[Meaning, ...]


@dataclass(frozen=True)
class Question:
    text: str
    language: str
    terms: tuple[Term, ...]

    @cached_property
    def features(self) -> list[str]:
        return features_of(self.text, self.language or "en", ASKED)

    def following(self, previous: "Question") -> "Question":
        """The two read as one."""
        own = {term.word for term in self.terms}
        return replace(
            self,
            text=f"{previous.text[:MAX_PREVIOUS].rstrip('?')}? {self.text}",
            language=self.language or previous.language,
            terms=self.terms + tuple(term for term in previous.terms if term.word not in own),
        )


def understand(text: str) -> Question:
    text = " ".join(text[:MAX_QUESTION].encode(errors="replace").decode().split())
    words = words_of(text)
    language = detect_language(text)
    languages = [language] if language else list(LANGUAGES)
    empty = [any(word in STOP_WORDS[each] for each in languages) for word in words]
    meanings: dict[str, list[Meaning]] = {word: [] for word, stop in zip(words, empty, strict=True) if not stop}
    for each in languages:
        for span, found in meanings_in(words, each):
            carriers = [words[at] for at in span if not empty[at]] or [" ".join(words[at] for at in span)]
            for word in carriers if len(span) > 1 or not empty[span.start] else ():
                meanings.setdefault(word, []).extend(found)
    terms = tuple(Term(word, tuple(dict.fromkeys(found))) for word, found in meanings.items())
    return Question(text, language, terms)
