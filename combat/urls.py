from django.urls import include, path

from campaign.http import routes_of
from combat.fights.views import left_behind, quick_fight

_in_fight = [
    *routes_of("combat.rounds.declare_views", "combat.rounds.roll_views", "combat.rounds.apply_views"),
    *routes_of("combat.fights.views", "combat.fights.manage_fight", "combat.forecast.views"),
    *routes_of("combat.by_post.views", "combat.fights.band_views"),
]

urlpatterns = [
    path("fights/<int:fight_id>/", include(_in_fight)),
    path("fights/new/", quick_fight, name="quick_fight"),
    path("fights/left-behind/", left_behind, name="left_behind"),
    *routes_of("combat.bestiary.views", "combat.encounters.views"),
]
