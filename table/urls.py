from django.urls import include, path

from table.views import awards, demo, hirelings, rounds, saves, screens

inside = [
    *screens.urlpatterns,
    *saves.urlpatterns,
    *awards.urlpatterns,
    *rounds.urlpatterns,
    *hirelings.urlpatterns,
]

urlpatterns = [
    path("demo/", demo.load, name="load_demo"),
    path("campaigns/<int:campaign_id>/", include(inside)),
]
