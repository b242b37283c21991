"""Applying a round."""

from django.http import HttpRequest
from django.urls import path

from campaign.block import Act
from campaign.http import action
from combat import access
from table.actions import rounds


@action
def apply_round(request: HttpRequest, act: Act, fight_id: int, round_number: int) -> None:
    rounds.apply_round(act, access.round_to_run(act.seat, fight_id, round_number))


urlpatterns = [
    path("fights/<int:fight_id>/rounds/<int:round_number>/apply/", apply_round, name="apply_round")
]
