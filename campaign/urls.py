from django.urls import include, path

from campaign.views import campaigns, discord, log, members, viewing

inside = [
    path("settings/", campaigns.settings, name="campaign_settings"),
    path("describe/", campaigns.describe, name="describe_campaign"),
    path("typed-dice/", campaigns.allow_typed_dice, name="allow_typed_dice"),
    path("archive/", campaigns.archive, name="archive_campaign"),
    path("delete/", campaigns.delete, name="delete_campaign"),
    path("bring-back/", campaigns.bring_back, name="bring_back_campaign"),
    path("people/", members.people, name="people"),
    path("people/<int:member_id>/hand-over/", members.hand_over, name="hand_over"),
    *viewing.urlpatterns,
    *discord.urlpatterns,
    path("invitations/", members.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", members.revoke, name="revoke_invitation"),
    path("log/", log.earlier, name="log"),
    path("log/<int:number>/undo/", log.undo, name="undo"),
    path("log/<int:number>/rewind/", log.rewind, name="rewind"),
]

urlpatterns = [
    path("", campaigns.home, name="home"),
    path("join/<slug:token>/", members.join, name="join"),
    path("campaigns/<int:campaign_id>/", include(inside)),
]
