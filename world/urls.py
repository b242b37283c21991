from django.urls import URLPattern

from world.views import pictures

urlpatterns: list[URLPattern] = [
    *pictures.urlpatterns,
]
