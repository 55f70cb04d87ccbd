from django.urls import path
from django.views.generic import TemplateView

app_name = "catalog"
frame = TemplateView.as_view(template_name="base.html")
urlpatterns = [
    path("", frame, name="home"),
    path("games/", frame, name="browse"),
    path("games/<slug:slug>/", frame, name="game"),
    path("shelf/", frame, name="shelf"),
    path("logo/", frame, name="logo"),
]
