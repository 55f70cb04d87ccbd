"""A visitor's question, and the passages that were quoted in answer."""

import secrets
import uuid

from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from catalog.models import FaqEntry, Game
from rules_qa.models.rulebooks import Rulebook

MAX_QUESTION = 300


def new_share_token() -> str:
    return secrets.token_urlsafe(12)


class Question(models.Model):
    class Mode(models.TextChoices):
        WAITING = "waiting"  # for a book to be read
        FAQ = "faq"
        PASSAGES = "passages"
        EXPLAINED = "explained"
        NONE = "none"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    game = models.ForeignKey(Game, models.PROTECT, verbose_name=_("game"), related_name="questions")
    asker = models.ForeignKey(User, models.CASCADE, related_name="questions", db_index=False)
    text = models.CharField(_("question"), max_length=MAX_QUESTION)
    folded = models.TextField()  # for searching a history, and for telling the same question again
    language = models.CharField(max_length=2)
    only_in = models.ForeignKey(Rulebook, models.SET_NULL, related_name="+", null=True)
    asked_at = models.DateTimeField(auto_now_add=True)

    mode = models.CharField(max_length=10, choices=Mode, default=Mode.WAITING)
    faq_entry = models.ForeignKey(FaqEntry, models.SET_NULL, related_name="+", null=True)
    keywords_only = models.BooleanField(default=False)
    explanation = models.TextField(blank=True)
    explanation_due = models.BooleanField(default=False)  # the language model is asked once at most
    is_private = models.BooleanField(default=False)  # put to the asker's own upload, so no editor sees it

    useful = models.BooleanField(null=True)
    is_handled = models.BooleanField(default=False)  # by an editor, in the inbox
    share_token = models.CharField(max_length=20, unique=True, default=new_share_token)

    class Meta:
        verbose_name = _("question")
        verbose_name_plural = _("questions")
        ordering = ["-asked_at", "pk"]
        indexes = [models.Index(fields=["asker", "-asked_at"], name="questions_of_an_asker")]

    def __str__(self) -> str:
        return self.text

    def get_absolute_url(self) -> str:
        return reverse("rules_qa:question", args=[self.pk])

    @property
    def is_waiting(self) -> bool:
        return self.mode == self.Mode.WAITING


class Citation(models.Model):
    """One unbroken quote. Its key sentence is `quote[key_start:key_end]`."""

    question = models.ForeignKey(Question, models.CASCADE, related_name="citations", db_index=False)
    position = models.PositiveSmallIntegerField()
    rulebook = models.ForeignKey(Rulebook, models.CASCADE, related_name="citations")
    quote = models.TextField()
    key_start = models.PositiveSmallIntegerField()
    key_end = models.PositiveSmallIntegerField()
    span = models.CharField(max_length=40, blank=True)  # where it lies in the book: see books.spans
    page = models.PositiveSmallIntegerField(null=True)
    page_label = models.TextField(blank=True)
    headings = models.JSONField(default=list)
    anchor = models.CharField(max_length=100, blank=True)
    ocr = models.BooleanField(default=False)

    class Meta:
        ordering = ["position"]
        constraints = [models.UniqueConstraint(fields=["question", "position"], name="one_citation_a_position")]

    def __str__(self) -> str:
        return self.quote

    def get_absolute_url(self) -> str:
        """The page with the quote highlighted. It needs no stored question, and outlives the book's replacement."""
        if self.page:
            path = reverse("rules_qa:page", args=[self.rulebook_id, self.page])
        else:
            path = reverse("rules_qa:rulebook", args=[self.rulebook_id])
        return f"{path}?quote={self.span}#quote" if self.span else path

    @property
    def parts(self) -> tuple[str, str, str]:
        """The quote before, in and after its key sentence."""
        return self.quote[: self.key_start], self.quote[self.key_start : self.key_end], self.quote[self.key_end :]
