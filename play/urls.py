from django.urls import path
from django.views.generic import TemplateView

app_name = "play"
frame = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("play/", frame, name="index"),
    path("tables/", frame, name="tables"),
    path("games/<slug:slug>/play/", frame, name="setup"),
]
