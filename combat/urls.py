from django.urls import URLPattern, URLResolver, include, path

from campaign.http import only_in
from combat import show_npc_views
from combat.bestiary import views as bestiary_views
from combat.conflicts import views as conflicts
from combat.encounters import views as encounters_views
from combat.fights import manage_fight, views as fights_views
from combat.forecast import views as forecast_views
from combat.rounds import declare_views, roll_views

in_fight = [
    *forecast_views.urlpatterns,
    path("monsters/add/", fights_views.add_foes, name="add_foes"),
    path("monsters/show/", fights_views.show_foes, name="show_foes"),
    path("characters/add/", fights_views.bring_in, name="bring_in"),
    path("characters/<int:character_id>/take-out/", fights_views.take_out, name="take_out"),
    path("characters/<int:character_id>/dice/", roll_views.fight_dice, name="fight_dice"),
    path("rounds/<int:round_number>/roll/", roll_views.roll_round, name="roll_round"),
    path("rounds/<int:round_number>/reroll/", roll_views.reroll, name="reroll"),
    path("rounds/<int:round_number>/losses/", roll_views.edit_losses, name="edit_losses"),
    path("characters/<int:character_id>/total/", roll_views.type_total, name="type_total"),
    path("characters/<int:character_id>/charm/", roll_views.use_charm, name="fight_charm"),
    path("characters/<int:character_id>/keep-roll/", roll_views.keep_roll, name="keep_fight_roll"),
    *declare_views.urlpatterns,
    *manage_fight.urlpatterns,
]

inside: list[URLPattern | URLResolver] = [
    *bestiary_views.urlpatterns,
    *encounters_views.urlpatterns,
    path("fights/new/", fights_views.quick_fight, name="quick_fight"),
    path("fights/left-behind/", fights_views.left_behind, name="left_behind"),
    path("fights/<int:fight_id>/", include(in_fight)),
]

urlpatterns = [
    path(
        "campaigns/<int:campaign_id>/",
        include(
            [only_in("tnt", inside), only_in("pool", conflicts.urlpatterns), *show_npc_views.urlpatterns]
        ),
    )
]
