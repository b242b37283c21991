from django.urls import include, path

from campaign.http import only_in
from religions.views import patrons, resurrection, temples

inside = [*patrons.urlpatterns, *temples.urlpatterns, *resurrection.urlpatterns]

urlpatterns = [path("campaigns/<int:campaign_id>/", include([only_in("tnt", inside)]))]
