from django.urls import URLPattern, URLResolver, include, path

from world.views import journal, pictures

in_campaign: list[URLPattern | URLResolver] = [
    *journal.urlpatterns,
    *pictures.urlpatterns,
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(in_campaign))]
