"""The route of the questions API."""

from django.urls import path

from rules_qa.api.views import AskView

urlpatterns = [path("games/<slug:slug>/ask/", AskView.as_view(), name="api-ask")]
