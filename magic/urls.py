from django.urls import URLPattern

from magic.views import crafting

urlpatterns: list[URLPattern] = [
    *crafting.urlpatterns,
]
