"""A field whose value is an ordered list of small forms, such as a game's FAQ."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.forms.formsets import BaseFormSet, formset_factory
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _


class RowForm(forms.Form):
    """A row whose `texts` are all empty is left out."""

    texts: tuple[str, ...] = ()
    template = ""

    @property
    def is_blank(self) -> bool:
        return not any(str(self[name].value() or "").strip() for name in self.texts)


class Rows(forms.Widget):
    def __init__(self, form: type[RowForm], most: int, add_label: Any) -> None:
        super().__init__()
        self.formset = formset_factory(
            form, extra=1, can_order=True, can_delete=True, max_num=most + 1, absolute_max=most + 50
        )
        self.add_label = add_label

    def value_from_datadict(self, data: Mapping[str, Any], files: Any, name: str) -> BaseFormSet[Any]:
        return self.formset(data, prefix=name)

    def render(self, name: str, value: Any, attrs: dict[str, Any] | None = None, renderer: Any = None) -> SafeString:
        formset = value if isinstance(value, BaseFormSet) else self.formset(initial=value, prefix=name)
        rows = sorted(formset, key=_place) if formset.is_bound else list(formset)
        context = {"formset": formset, "rows": rows, "add_label": self.add_label}
        return render_to_string("workshop/components/rows.html", context)


class RowsField(forms.Field):
    """Its value is a list of dicts."""

    def __init__(self, form: type[RowForm], most: int, add_label: Any, **options: Any) -> None:
        super().__init__(required=False, widget=Rows(form, most, add_label), **options)
        self.names, self.most = list(form.base_fields), most

    def clean(self, value: BaseFormSet[Any]) -> list[dict[str, Any]]:
        if not value.is_valid():
            raise ValidationError(list(value.non_form_errors()) or _("Correct the marked rows."))
        rows = [row for row in sorted(value, key=_place) if not (row.is_blank or row.cleaned_data.get("DELETE"))]
        if len(rows) > self.most:
            raise ValidationError(_("There can be at most %(most)s rows."), params={"most": self.most})
        return [{name: row.cleaned_data[name] for name in self.names} for row in rows]


def _place(row: RowForm) -> float:
    row.is_valid()
    place = row.cleaned_data.get("ORDER")
    return float("inf") if place is None else place
