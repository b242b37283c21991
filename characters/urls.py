from django.urls import URLPattern, URLResolver, include, path

from campaign.http import by_game, only_in
from characters.pool.views import belongings as pool_belongings
from characters.pool.views import creation as pool_creation
from characters.pool.views import health, trials
from characters.pool.views import sheet as pool_sheet
from characters.views import creation, edits, existing, gear, levels, review, roster, sheet, story

tnt = [
    *gear.urlpatterns,
    *levels.urlpatterns,
    *creation.urlpatterns,
    *existing.urlpatterns,
    path("characters/new/", creation.new_character, name="new_character"),
    path("characters/random/", creation.random_character, name="random_character"),
    path("characters/<int:character_id>/pack/", gear.drop_pack, name="drop_pack"),
    path("drafts/<int:draft_id>/", creation.draft_step, name="draft"),
    path("drafts/<int:draft_id>/roll-again/", creation.roll_again, name="roll_again"),
    path("drafts/<int:draft_id>/steps/<slug:key>/", creation.draft_step, name="draft_step"),
    path("drafts/<int:draft_id>/steps/<slug:key>/choose/", creation.take_step, name="take_step"),
    *edits.urlpatterns,
]

inside: list[URLPattern | URLResolver] = [
    only_in("tnt", tnt),
    only_in("pool", [*trials.urlpatterns, *health.urlpatterns]),
    only_in("pool", [*pool_creation.urlpatterns, *pool_sheet.urlpatterns, *pool_belongings.urlpatterns]),
    path("drafts/<int:draft_id>/discard/", creation.discard_draft, name="discard_draft"),
    path("characters/<int:character_id>/edit/name/", edits.rename, name="rename_character"),
    *roster.urlpatterns,
    path("characters/<int:character_id>/give-gold/", gear.give_gold, name="give_gold"),
    *story.urlpatterns,
    path("characters/", roster.characters, name="characters"),
    path("characters/<int:character_id>/", by_game(tnt=sheet.sheet, pool=pool_sheet.sheet), name="sheet"),
    path("characters/<int:character_id>/player/", roster.give_character, name="give_character"),
    *review.urlpatterns,
]

urlpatterns = [path("campaigns/<int:campaign_id>/", include(inside))]
