"""A map for printing."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
