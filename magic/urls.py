from django.urls import include, path

from magic.views import casting, crafting, disguises, items, lasting

inside = [
    *casting.urlpatterns,
    *items.urlpatterns,
    *lasting.urlpatterns,
    *disguises.urlpatterns,
    *crafting.urlpatterns,
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
