from django.urls import path
from django.views.generic import TemplateView

app_name = "rules_qa"
frame = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("questions/", frame, name="history"),
    path("games/<slug:slug>/rules/", frame, name="rules"),
]
