from django.urls import path

from campaign import views
from campaign.awaited import views as awaited_views
from campaign.log import views as log_views
from campaign.members import view_as_views, views as members_views
from campaign.notices import views as notices_views

urlpatterns = [
    path("settings/", views.settings, name="campaign_settings"),
    path("describe/", views.describe, name="describe_campaign"),
    path("typed-dice/", views.allow_typed_dice, name="allow_typed_dice"),
    path("archive/", views.archive, name="archive_campaign"),
    path("delete/", views.delete, name="delete_campaign"),
    path("bring-back/", views.bring_back, name="bring_back_campaign"),
    path("people/", members_views.people, name="people"),
    path("people/<int:member_id>/hand-over/", members_views.hand_over, name="hand_over"),
    *awaited_views.urlpatterns,
    *view_as_views.urlpatterns,
    *notices_views.urlpatterns,
    path("invitations/", members_views.invite, name="invite"),
    path("invitations/<int:invitation_id>/revoke/", members_views.revoke, name="revoke_invitation"),
    path("log/", log_views.earlier, name="log"),
    path("log/<int:number>/steps/", log_views.round_steps, name="round_steps"),
    path("log/<int:number>/undo/", log_views.undo, name="undo"),
    path("log/<int:number>/rewind/", log_views.rewind, name="rewind"),
]
