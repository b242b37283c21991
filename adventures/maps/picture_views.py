"""A map that is a picture."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
