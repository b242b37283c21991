"""Uploading and downloading adventures."""

from django.urls import URLPattern

urlpatterns: list[URLPattern] = []
