"""Asking for a roll in a side scene, in either game."""

from django import forms

from campaign import scenes
from campaign.access import Seat
from characters import access


def offer_scenes(form: forms.Form, seat: Seat, asked: str | None) -> None:
    """`asked` is the scene from whose page the panel was opened. Then its people's characters are ticked."""
    form.fields = {"scene": scenes.SceneField(seat, asked), **form.fields}
    for scene in scenes.open_to(seat):
        if str(scene.number) == asked:
            present = {each.user_id for each in scenes.people(seat, scene.number)}
            form.initial["who"] = [each.pk for each in access.at_hand(seat) if each.controller_id in present]
