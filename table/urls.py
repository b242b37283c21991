from django.urls import include, path

from table.views import (
    aid,
    casting,
    crafting,
    demo,
    harm,
    hirelings,
    history,
    homebrew,
    rounds,
    saves,
    screens,
    time,
)

inside = [
    *history.urlpatterns,
    *homebrew.urlpatterns,
    *time.urlpatterns,
    *crafting.urlpatterns,
    *harm.urlpatterns,
    *aid.urlpatterns,
    *screens.urlpatterns,
    *casting.urlpatterns,
    *saves.urlpatterns,
    *rounds.urlpatterns,
    *hirelings.urlpatterns,
]

urlpatterns = [
    path("demo/", demo.load, name="load_demo"),
    path("campaigns/<int:campaign_id>/", include(inside)),
]
