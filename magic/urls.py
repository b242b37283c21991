from django.urls import include, path

from campaign.http import only_in
from magic.casting import tab_views
from magic.crafting import views as crafting_views
from magic.items import disguise_views, views as items_views
from magic.lasting import views as lasting_views
from magic.own_powers import views as own_powers_views

inside = [
    *tab_views.urlpatterns,
    *items_views.urlpatterns,
    *lasting_views.urlpatterns,
    *disguise_views.urlpatterns,
    *crafting_views.urlpatterns,
    *own_powers_views.urlpatterns,
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include([only_in("tnt", inside)]))]
