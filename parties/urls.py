from django.urls import URLPattern, URLResolver, include, path

from campaign.http import only_in
from parties import views
from parties.shop import views as shop_views
from parties.stash import views as stash_views

tnt = [
    *shop_views.urlpatterns,
    path("parties/<int:party_number>/hire/", views.hire, name="hire"),
    path("hirelings/<int:character_id>/", views.edit_hireling, name="edit_hireling"),
]

inside: list[URLPattern | URLResolver] = [only_in("tnt", tnt), *views.urlpatterns, *stash_views.urlpatterns]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
