from django.urls import include, path

from campaign.http import only_in
from magic.views import casting, crafting, disguises, inventing, items, lasting

inside = [
    *casting.urlpatterns,
    *items.urlpatterns,
    *lasting.urlpatterns,
    *disguises.urlpatterns,
    *crafting.urlpatterns,
    *inventing.urlpatterns,
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include([only_in("tnt", inside)]))]
