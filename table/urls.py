from django.urls import include, path

from table.views import awards, demo, rounds, saves, screens

inside = [*screens.urlpatterns, *saves.urlpatterns, *awards.urlpatterns, *rounds.urlpatterns]

urlpatterns = [
    path("demo/", demo.load, name="load_demo"),
    path("campaigns/<int:campaign_id>/", include(inside)),
]
