from django.urls import URLPattern, URLResolver, include, path

from world.views import awards, journal, maps, nights, pages, pictures, schedule, setting, showing, writing

in_campaign: list[URLPattern | URLResolver] = [
    *pages.urlpatterns,
    *writing.urlpatterns,
    *journal.urlpatterns,
    *nights.urlpatterns,
    *awards.urlpatterns,
    *schedule.urlpatterns,
    *pictures.urlpatterns,
    *showing.urlpatterns,
    *maps.urlpatterns,
    *setting.urlpatterns,
]

urlpatterns = [
    *schedule.outside_campaigns,
    path("campaigns/<int:campaign_id>/", include(in_campaign)),
]
