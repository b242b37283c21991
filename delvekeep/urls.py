from django.urls import include, path

from adventures.practice import views as practice
from campaign.games import games
from campaign.http import routes_of
from campaign.members.views import join
from campaign.views import home
from delvekeep.archive.views import bring_in
from delvekeep.demo.views import load
from delvekeep.new_campaign import new_campaign
from world.nights.schedule_views import outside_campaigns

handler500 = "delvekeep.unavailable.answer"

# Routes are tried in order, and most requests are for the table.
_in_campaign = [
    *routes_of("table.views", "table.chat_views", "table.time_views", "characters.urls"),
    *routes_of("table.story.views", "table.scenes.views", "table.posts.views", "table.first_evening"),
    *routes_of("adventures.narrator.fight_views"),
    *practice.in_campaign,
    *routes_of("adventures.narrator.views", "campaign.urls", "delvekeep.search.views"),
    *routes_of("adventures.narrator.lobby_views", "adventures.narrator.sequel_views"),
    *(path("", include(list(game.routes)), {"only_in": key}) for key, game in games().items()),
    *routes_of("adventures.play.views", "adventures.cues.views", "adventures.screen.views"),
    *routes_of("adventures.maps.views", "adventures.maps.picture_views", "adventures.tables.views"),
    *routes_of("adventures.prepare.views", "adventures.files.views", "adventures.stocking.views"),
    *routes_of("adventures.authoring.views"),
    *routes_of("adventures.outings.views"),
    *routes_of("parties.views", "parties.stash.views", "combat.show_npc_views"),
    *routes_of("world.wiki.picker", "world.wiki.preview", "world.wiki.glance"),
    *routes_of("world.wiki.views", "world.wiki.editor_views", "world.journal.views", "world.maps.views"),
    *routes_of("world.nights.views", "world.nights.schedule_views"),
    *routes_of("world.tree.views", "world.tree.many_views"),
    *routes_of("world.pictures.views", "world.notes.views", "world.display.views"),
    *routes_of("delvekeep.homebrew.views", "delvekeep.homebrew.file_views", "delvekeep.homebrew.house_views"),
    *routes_of("delvekeep.reference.views"),
    *routes_of("campaign.deadlines.views", "characters.orders.views"),
    *routes_of("delvekeep.archive.views", "delvekeep.downloads.views", "delvekeep.downloads.print_views"),
]

urlpatterns = [
    path("campaigns/<int:campaign_id>/", include(_in_campaign)),
    path("", home, name="home"),
    path("join/<slug:token>/", join, name="join"),
    path("campaigns/new/", new_campaign, name="new_campaign"),
    path("campaigns/import/", bring_in, name="import_campaign"),
    path("demo/", load, name="load_demo"),
    *outside_campaigns,
    *practice.urlpatterns,
    *routes_of("adventures.narrator.shelf_views"),
    *routes_of("delvekeep.installing.views", "campaign.notices.push.views"),
    *routes_of("delvekeep.backup.views", "delvekeep.deletion.views", "delvekeep.discord.views"),
    *routes_of("campaign.notices.inbox_views", "campaign.notices.mail_views"),
    *routes_of("accounts.urls", "accounts.token_views", "delvekeep.api"),
]
