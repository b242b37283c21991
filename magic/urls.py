from django.urls import URLPattern

from magic.views import crafting, disguises, items, lasting

urlpatterns: list[URLPattern] = [
    *items.urlpatterns,
    *lasting.urlpatterns,
    *disguises.urlpatterns,
    *crafting.urlpatterns,
]
