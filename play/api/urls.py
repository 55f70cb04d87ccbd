"""The routes of the tables API."""

from django.urls import path

from play.api import views

urlpatterns = [
    path("tables/", views.Tables.as_view(), name="api-tables"),
    path("tables/<slug:id>/", views.OneTable.as_view(), name="api-table"),
    path("tables/<slug:id>/moves/", views.Moves.as_view(), name="api-moves"),
    path("tables/<slug:id>/advance/", views.Advance.as_view(), name="api-advance"),
]
