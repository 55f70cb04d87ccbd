"""An FAQ entry: as a row of its game's form, on its own, and as the answer to a question in the inbox."""

from collections.abc import Sequence
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from catalog.faq import SAFE_LINK
from catalog.models import FaqEntry
from rules_qa.models import Citation
from workshop.forms.guarded import GuardedForm
from workshop.forms.pickers import GameField
from workshop.forms.rows import RowForm
from workshop.history.recording import last_author
from workshop.history.states import FAQ_COLUMNS, State

SOURCE_FIELDS = tuple(name for name in FAQ_COLUMNS if name.startswith("source_"))
TEXTS = ("question_it", "question_en", "answer_it", "answer_en")
EDITED = FAQ_COLUMNS[1:]
MARKDOWN = gettext_lazy("You can write Markdown: **bold**, *italics*, lists and [links](https://…).")
WIDGETS: dict[str, Any] = {
    "question_it": forms.TextInput({"lang": "it"}),
    "question_en": forms.TextInput({"lang": "en"}),
    "answer_it": forms.Textarea({"rows": 4, "lang": "it"}),
    "answer_en": forms.Textarea({"rows": 4, "lang": "en"}),
    "source_quote": forms.Textarea({"rows": 2}),
}
HELP: dict[str, Any] = {
    "topic": gettext_lazy("The assistant uses the entries on rules. An entry on a fact replaces the automatic one."),
    "unofficial": gettext_lazy("Untick it only if the answer is the publisher’s own."),
}
WORDING = (("question_it", "question_en"), ("answer_it", "answer_en"), ("suggested", "unofficial"))
SOURCE = (("source_title", "source_page"), ("source_quote",), ("source_url", "source_anchor"))


def check_entry(form: forms.BaseForm, *, as_row: bool = False) -> None:
    values = form.cleaned_data
    if (link := values.get("source_url")) and not SAFE_LINK.match(link):
        form.add_error("source_url", _("A link starts with https:// or with /."))
    is_whole = any(values.get(f"question_{code}") and values.get(f"answer_{code}") for code in ("it", "en"))
    if as_row and not is_whole and not any(name in form.errors for name in TEXTS):
        raise ValidationError(_("Write both the question and its answer in at least one language."))


class FaqRow(RowForm):
    texts = TEXTS
    template = "workshop/components/faq_row.html"
    key = forms.CharField(widget=forms.HiddenInput, required=False, max_length=80)

    @property
    def lines(self) -> list[list[forms.BoundField]]:
        return [[self[name] for name in line] for line in (*WORDING, ("topic",), *SOURCE)]

    @property
    def heading(self) -> str:
        entry = FaqEntry(**{name: self[name].value() or "" for name in TEXTS})
        return entry.question or entry.question_it

    def clean(self) -> dict[str, Any]:
        if not self.is_blank:
            check_entry(self, as_row=True)
        return self.cleaned_data


FaqRow.base_fields.update(forms.fields_for_model(FaqEntry, EDITED, widgets=WIDGETS, help_texts=HELP))


class FaqForm(GuardedForm):
    """An entry has no versions of its own: it is part of its game's."""

    game = GameField(label=gettext_lazy("Game"), required=True)

    class Meta:
        model = FaqEntry
        fields = ("game", *EDITED)
        widgets = WIDGETS
        help_texts = HELP | {"answer_it": MARKDOWN}

    def stored_state(self) -> State:
        return self.stored

    def other_editor(self) -> User | None:
        return last_author(self.instance.game)

    def clean(self) -> dict[str, Any]:
        super().clean()
        check_entry(self)
        return self.cleaned_data


class AnswerForm(forms.ModelForm[FaqEntry]):
    source = forms.ChoiceField(label=gettext_lazy("Source passage"), widget=forms.RadioSelect, required=False)

    class Meta:
        model = FaqEntry
        fields = ("question_it", "answer_it", "question_en", "answer_en", "suggested", "unofficial")
        widgets = WIDGETS
        help_texts = HELP | {"answer_it": MARKDOWN}

    def __init__(self, *args: Any, sources: Sequence[Citation], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.sources = {f"{each.rulebook_id}:{each.span or each.position}": each for each in sources}
        self.fields["source"].choices = [*((key, key) for key in self.sources), ("", "")]  # type: ignore[attr-defined]
        self.initial["source"] = next(iter(self.sources), "")

    @property
    def offered(self) -> list[tuple[Any, Citation | None]]:
        """Each radio button with its passage. The last has none."""
        return list(zip(self["source"], [*self.sources.values(), None], strict=True))

    def clean_source(self) -> Citation | None:
        return self.sources.get(self.cleaned_data["source"])
