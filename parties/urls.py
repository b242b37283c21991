from django.urls import include, path

from parties.views import awards, party, shop, stash

inside = [*shop.urlpatterns, *party.urlpatterns, *stash.urlpatterns, *awards.urlpatterns]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
