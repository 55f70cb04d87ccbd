"""The catalog's routes that have no language."""

from django.urls import path, re_path

from catalog.views import game, pictures, sitemaps

urlpatterns = [
    re_path(r"^bgg/(?P<bgg_id>[0-9]{1,10})/$", game.by_bgg_id, name="bgg"),
    path("covers/<slug:slug>/", pictures.cover, name="cover"),
    path("robots.txt", sitemaps.robots, name="robots"),
    path("sitemap.xml", sitemaps.index, name="sitemap"),
    re_path(
        r"^sitemap-(?P<language>it|en)-(?P<section>pages|games|terms)-(?P<part>[0-9]{1,9})\.xml$",
        sitemaps.file,
        name="sitemap-file",
    ),
]
