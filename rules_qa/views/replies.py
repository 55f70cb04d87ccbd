"""A stored answer made ready for a template."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.visitors import visitor
from catalog.faq import Faq, written_faq
from rules_qa.answering.vouching import Piece, pieces_of
from rules_qa.books.pictures import Sheet, marked_sheets
from rules_qa.books.spans import Span
from rules_qa.models import Citation, Question, Rulebook
from runtime.links import absolute_url


@dataclass(frozen=True)
class Excerpt:
    citation: Citation

    @cached_property
    def sheets(self) -> list[Sheet]:
        return list(marked_sheets(self.citation.rulebook, Span.parse(self.citation.span)).values())


@dataclass(frozen=True)
class Reply:
    """`excerpts` holds only what this visitor may read now: they may have left a group since they asked."""

    question: Question
    excerpts: list[Excerpt]
    is_own: bool
    share_url: str
    explanation: list[tuple[Piece, Citation | None]]

    @cached_property
    def faq(self) -> Faq | None:
        entry = self.question.faq_entry
        return written_faq(self.question.game, entry) if entry else None

    @property
    def has_folded_errata(self) -> bool:
        """A correction must not stay out of sight under the rule that it overrides."""
        return any(excerpt.citation.rulebook.is_errata for excerpt in self.excerpts[1:])

    @property
    def explanation_due(self) -> bool:
        return self.is_own and self.question.explanation_due and bool(settings.LLM_URL and self.excerpts)


def reply_to(request: HttpRequest, question: Question, *, is_own: bool = True) -> Reply:
    cited = list(question.citations.select_related("rulebook"))
    is_public = all(citation.rulebook.is_public for citation in cited)
    readable = cited if is_public else readable_citations(request, question)
    share_path = reverse("rules_qa:shared", args=[question.share_token])
    return Reply(
        question,
        [Excerpt(citation) for citation in readable],
        is_own,
        absolute_url(request, share_path) if is_public and (cited or question.faq_entry) else "",
        with_sources(question.explanation, cited) if readable == cited else [],
    )


def readable_citations(request: HttpRequest, question: Question) -> list[Citation]:
    books = Rulebook.objects.open_to(visitor(request))
    return list(question.citations.filter(rulebook__in=books).select_related("rulebook"))


def with_sources(explanation: str, citations: Sequence[Citation]) -> list[tuple[Piece, Citation | None]]:
    pieces = pieces_of(explanation, [citation.quote for citation in citations]) if explanation else []
    return [(piece, None if piece.source is None else citations[piece.source]) for piece in pieces]
