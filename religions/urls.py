from django.urls import include, path

from campaign.http import only_in
from religions.pantheon import views as pantheon_views
from religions.resurrection import views as resurrection_views
from religions.temples import views as temples_views

inside = [*pantheon_views.urlpatterns, *temples_views.urlpatterns, *resurrection_views.urlpatterns]

urlpatterns = [path("campaigns/<int:campaign_id>/", include([only_in("tnt", inside)]))]
