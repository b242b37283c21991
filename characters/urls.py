from django.urls import URLPattern, URLResolver, include, path

from campaign.http import by_game, only_in
from characters.advancement import views as advancement_views
from characters.approval import views as approval_views
from characters.creation import existing_views, views as creation
from characters.gear import views as gear
from characters.pool import creation_views, gear_views, health_views, roll_views, sheet_views
from characters.roster import views as roster_views
from characters.sheet import edit_views, story_views, views as sheet

tnt = [
    *gear.urlpatterns,
    *advancement_views.urlpatterns,
    *creation.urlpatterns,
    *existing_views.urlpatterns,
    path("characters/new/", creation.new_character, name="new_character"),
    path("characters/random/", creation.random_character, name="random_character"),
    path("characters/<int:character_id>/pack/", gear.drop_pack, name="drop_pack"),
    path("drafts/<int:draft_id>/", creation.draft_step, name="draft"),
    path("drafts/<int:draft_id>/roll-again/", creation.roll_again, name="roll_again"),
    path("drafts/<int:draft_id>/steps/<slug:key>/", creation.draft_step, name="draft_step"),
    path("drafts/<int:draft_id>/steps/<slug:key>/choose/", creation.take_step, name="take_step"),
    *edit_views.urlpatterns,
]

inside: list[URLPattern | URLResolver] = [
    only_in("tnt", tnt),
    only_in("pool", [*roll_views.urlpatterns, *health_views.urlpatterns]),
    only_in("pool", [*creation_views.urlpatterns, *sheet_views.urlpatterns, *gear_views.urlpatterns]),
    path("drafts/<int:draft_id>/discard/", creation.discard_draft, name="discard_draft"),
    path("characters/<int:character_id>/edit/name/", edit_views.rename, name="rename_character"),
    *roster_views.urlpatterns,
    path("characters/<int:character_id>/give-gold/", gear.give_gold, name="give_gold"),
    *story_views.urlpatterns,
    path("characters/", roster_views.characters, name="characters"),
    path("characters/<int:character_id>/", by_game(tnt=sheet.sheet, pool=sheet_views.sheet), name="sheet"),
    path("characters/<int:character_id>/player/", roster_views.give_character, name="give_character"),
    *approval_views.urlpatterns,
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
