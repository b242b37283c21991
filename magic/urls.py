from django.urls import URLPattern

from magic.views import crafting, disguises, items

urlpatterns: list[URLPattern] = [
    *items.urlpatterns,
    *disguises.urlpatterns,
    *crafting.urlpatterns,
]
