"""A field for several files at once."""

from typing import Any, TypeAlias

from django import forms
from django.core.files.uploadedfile import UploadedFile

Upload: TypeAlias = "UploadedFile[Any]"
RULEBOOK_TYPES = ".pdf,.md,.markdown,.txt,image/*"


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class FilesField(forms.FileField):
    def __init__(self, accept: str = RULEBOOK_TYPES, **options: Any) -> None:
        super().__init__(widget=FilesInput({"accept": accept}), **options)

    def clean(self, data: Any, initial: Any = None) -> list[Upload]:
        clean_one = super().clean
        return [file for each in data or [None] if (file := clean_one(each)) is not None]
