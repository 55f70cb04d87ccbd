"""The routes of the play app."""

from django.urls import path

from play.views import kinds, lists, replay, setup

app_name = "play"
urlpatterns = [
    path("play/", lists.index, name="index"),
    path("games/<slug:slug>/play/", kinds.setup_page, name="setup"),
    path("games/<slug:slug>/play/now/", setup.start, name="start"),
    path("tables/", lists.my_tables, name="tables"),
    path("tables/<slug:table_id>/", kinds.table_page, name="table"),
    path("tables/<slug:table_id>/replay/", replay.replay, name="replay"),
    path("tables/<slug:table_id>/delete/", lists.delete, name="delete"),
]
