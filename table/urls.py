from django.urls import URLPattern, URLResolver, include, path

from campaign.http import only_in
from characters.harm import aid_views, views as harm_views
from characters.roster import seat_views
from characters.saves import views as saves_views
from combat.rounds import apply_views
from delvekeep import new_campaign
from delvekeep.archive import views as archive_views
from delvekeep.backup import views as backup_views
from delvekeep.character_files import views as character_files_views
from delvekeep.deletion import views as deletion_views
from delvekeep.demo import views as demo_views
from delvekeep.downloads import views as downloads_views
from delvekeep.homebrew import file_views, house_views, views as homebrew_views
from delvekeep.reference import views as reference_views
from delvekeep.search import views as search_views
from magic.casting import views as casting_views
from magic.crafting import time_views
from magic.items import potion_views
from parties.hirelings import views as hirelings_views
from religions.resurrection import history_views
from table import chat_views, time_views as table_time_views, views

tnt = [
    *history_views.urlpatterns,
    *character_files_views.urlpatterns,
    *time_views.urlpatterns,
    *harm_views.urlpatterns,
    *aid_views.urlpatterns,
    *casting_views.urlpatterns,
    *potion_views.urlpatterns,
    *saves_views.urlpatterns,
    *apply_views.urlpatterns,
    *hirelings_views.urlpatterns,
]

inside: list[URLPattern | URLResolver] = [
    *views.urlpatterns,
    *chat_views.urlpatterns,
    *seat_views.urlpatterns,
    only_in("tnt", tnt),
    *homebrew_views.urlpatterns,
    *file_views.urlpatterns,
    *house_views.urlpatterns,
    *table_time_views.urlpatterns,
    *reference_views.urlpatterns,
    *search_views.urlpatterns,
    *archive_views.urlpatterns,
    *downloads_views.urlpatterns,
]

urlpatterns = [
    path("campaigns/new/", new_campaign.new_campaign, name="new_campaign"),
    path("campaigns/import/", archive_views.bring_in, name="import_campaign"),
    path("demo/", demo_views.load, name="load_demo"),
    *backup_views.urlpatterns,
    *deletion_views.urlpatterns,
    path("campaigns/<int:campaign_id>/", include(inside)),
]
