from django.urls import URLPattern, URLResolver, include, path

from world.views import journal, nights, pictures, schedule

in_campaign: list[URLPattern | URLResolver] = [
    *journal.urlpatterns,
    *nights.urlpatterns,
    *schedule.urlpatterns,
    *pictures.urlpatterns,
]

urlpatterns = [*schedule.outside_campaigns, path("campaigns/<int:campaign_id>/", include(in_campaign))]
