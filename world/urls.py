from django.urls import URLPattern, URLResolver, include, path

from world.display import views as display_views
from world.journal import views as journal_views
from world.maps import views as maps_views
from world.nights import award_views, schedule_views, views as nights_views
from world.pictures import views as pictures_views
from world.settings import views as settings_views
from world.wiki import editor_views, views as wiki_views

in_campaign: list[URLPattern | URLResolver] = [
    *wiki_views.urlpatterns,
    *editor_views.urlpatterns,
    *journal_views.urlpatterns,
    *nights_views.urlpatterns,
    *award_views.urlpatterns,
    *schedule_views.urlpatterns,
    *pictures_views.urlpatterns,
    *display_views.urlpatterns,
    *maps_views.urlpatterns,
    *settings_views.urlpatterns,
]

urlpatterns = [
    *schedule_views.outside_campaigns,
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
