from django.urls import include, path

handler500 = "delvekeep.unavailable.answer"

urlpatterns = [
    # Routes are tried in order, and most requests are for the table.
    path("", include("table.urls")),
    path("", include("accounts.urls")),
    path("", include("accounts.token_views")),
    path("", include("delvekeep.api")),
    path("", include("campaign.urls")),
    path("", include("characters.urls")),
    path("", include("combat.urls")),
    path("", include("parties.urls")),
    path("", include("religions.urls")),
    path("", include("magic.urls")),
    path("", include("world.urls")),
]
