from django.urls import include, path

from parties.views import awards, party, stash

inside = [*party.urlpatterns, *stash.urlpatterns, *awards.urlpatterns]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
