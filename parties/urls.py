from django.urls import URLPattern, URLResolver, include, path

from campaign.http import only_in
from parties.views import party, shop, stash

tnt = [
    *shop.urlpatterns,
    path("parties/<int:party_number>/hire/", party.hire, name="hire"),
    path("hirelings/<int:character_id>/", party.edit_hireling, name="edit_hireling"),
]

inside: list[URLPattern | URLResolver] = [only_in("tnt", tnt), *party.urlpatterns, *stash.urlpatterns]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
