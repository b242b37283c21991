"""The routes of characters in any game. Each game lists its own."""

from django.urls import path

from campaign.http import routes_of
from characters.creation.views import discard_draft
from characters.gear.views import give_gold
from characters.sheet.edit_views import rename
from characters.sheet.page import sheet

urlpatterns = [
    path("characters/<int:character_id>/", sheet, name="sheet"),
    path("characters/<int:character_id>/edit/name/", rename, name="rename_character"),
    path("characters/<int:character_id>/give-gold/", give_gold, name="give_gold"),
    path("drafts/<int:draft_id>/discard/", discard_draft, name="discard_draft"),
    *routes_of("characters.roster.views", "characters.roster.seat_views"),
    *routes_of("characters.sheet.story_views", "characters.faces.views", "characters.approval.views"),
]
