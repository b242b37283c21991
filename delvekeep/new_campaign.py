"""Starting a campaign, with a setting if its game has one."""

from django import forms
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from campaign.actions import create_campaign
from campaign.engine.perform import perform
from campaign.forms import NewCampaignForm
from campaign.http import form_data, user_of
from world.settings.actions import add_setting


class CampaignWithSettingForm(NewCampaignForm):
    setting = forms.BooleanField(
        required=False,
        initial=True,
        label="Start with the Khazan setting",
        help_text="For Tunnels & Trolls only: a map, and wiki pages on the land, its peoples and its foes.",
    )


@transaction.atomic
def new_campaign(request: HttpRequest) -> HttpResponse:
    user, form = user_of(request), CampaignWithSettingForm(form_data(request))
    if request.method != "POST" or not form.is_valid():
        return render(request, "delvekeep/new_campaign.html", {"form": form})
    name, about, game = (form.cleaned_data[field] for field in ("name", "about", "game"))
    campaign = create_campaign(user, name, about, game)
    if form.cleaned_data["setting"] and campaign.game.setting:
        perform(user, campaign.pk, add_setting)
    return redirect(campaign)
