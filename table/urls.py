from django.urls import URLPattern, URLResolver, include, path

from campaign.http import only_in
from table.views import (
    aid,
    archives,
    backups,
    casting,
    character_files,
    chat,
    crafting,
    demo,
    departure,
    downloads,
    founding,
    harm,
    hirelings,
    history,
    homebrew,
    homebrew_files,
    house,
    potions,
    reference,
    rounds,
    saves,
    screens,
    search,
    seats,
    time,
)

tnt = [
    *history.urlpatterns,
    *character_files.urlpatterns,
    *crafting.urlpatterns,
    *harm.urlpatterns,
    *aid.urlpatterns,
    *casting.urlpatterns,
    *potions.urlpatterns,
    *saves.urlpatterns,
    *rounds.urlpatterns,
    *hirelings.urlpatterns,
]

inside: list[URLPattern | URLResolver] = [
    *screens.urlpatterns,
    *chat.urlpatterns,
    *seats.urlpatterns,
    only_in("tnt", tnt),
    *homebrew.urlpatterns,
    *homebrew_files.urlpatterns,
    *house.urlpatterns,
    *time.urlpatterns,
    *reference.urlpatterns,
    *search.urlpatterns,
    *archives.urlpatterns,
    *downloads.urlpatterns,
]

urlpatterns = [
    path("campaigns/new/", founding.found, name="new_campaign"),
    path("campaigns/import/", archives.bring_in, name="import_campaign"),
    path("demo/", demo.load, name="load_demo"),
    *backups.urlpatterns,
    *departure.urlpatterns,
    path("campaigns/<int:campaign_id>/", include(inside)),
]
