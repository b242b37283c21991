"""Drawing and stocking a dungeon, and taking a shipped adventure."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
