from django.urls import include, path

from table.views import aid, awards, demo, harm, hirelings, rounds, saves, screens, time

inside = [
    *time.urlpatterns,
    *harm.urlpatterns,
    *aid.urlpatterns,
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
