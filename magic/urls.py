from django.urls import include, path

from magic.views import crafting, disguises, items, lasting

inside = [
    *items.urlpatterns,
    *lasting.urlpatterns,
    *disguises.urlpatterns,
    *crafting.urlpatterns,
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
