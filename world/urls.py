from django.urls import URLPattern

from world.views import journal, pictures

urlpatterns: list[URLPattern] = [
    *journal.urlpatterns,
    *pictures.urlpatterns,
]
