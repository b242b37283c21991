from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.forms import valid
from campaign.http import GoTo, action, even_when_archived, go_to, page
from campaign.models import DiscordApplication
from campaign.notices import actions
from campaign.notices.discord_client import ADDRESS
from campaign.notices.discord_job import posting_job, webhook_of
from campaign.notices.discord_messages import TOPICS, USUAL_TOPICS


class WebhookForm(forms.Form):
    address = forms.CharField(
        label="Webhook address",
        required=False,
        help_text="In Discord: Edit Channel, Integrations, Webhooks, then Copy Webhook URL.",
        widget=forms.TextInput(
            {"autocomplete": "off", "spellcheck": "false", "inputmode": "url", "data-no-draft": True}
        ),
    )
    topics = forms.MultipleChoiceField(
        label="What to post",
        choices=[(key, label) for key, (label, _) in TOPICS.items()],
        widget=forms.CheckboxSelectMultiple,
        required=False,
    )

    def clean_address(self) -> str:
        address: str = self.cleaned_data["address"]
        if address and not ADDRESS.fullmatch(address):
            raise forms.ValidationError(
                "That is not a Discord webhook. Copy it whole: it starts https://discord.com/api/webhooks/"
            )
        return address


@page
def show(request: HttpRequest, seat: Seat) -> HttpResponse:
    seat.must_be_gm()
    webhook = webhook_of(seat.campaign)
    form = WebhookForm(initial={"topics": webhook.topics if webhook else list(USUAL_TOPICS)})
    if webhook and webhook.channel:
        form.fields[
            "address"
        ].help_text = "Leave it empty to keep the channel. A webhook would take its place."
    elif webhook and not webhook.gone:
        form.fields["address"].help_text = "Leave it empty to keep the present one."
    context = {
        "seat": seat,
        "campaign": seat.campaign,
        "form": form,
        "ending": webhook.address.partition("?")[0].rstrip("/")[-4:] if webhook else "",
        "channel": (webhook.channel_name or webhook.channel) if webhook else "",
        "has_commands": DiscordApplication.objects.exists(),
        "gone": webhook and webhook.gone,
        "job": posting_job(seat.campaign.pk).exclude(error="").first(),
    }
    return render(request, "campaign/notices/discord.html", context)


@action
def connect(request: HttpRequest, act: ActionContext) -> GoTo:
    act.seat.must_be_gm()
    actions.connect(act, **valid(WebhookForm(request.POST)))
    return go_to(act.seat, "discord")


@even_when_archived(action)
def disconnect(request: HttpRequest, act: ActionContext) -> GoTo:
    actions.disconnect(act)
    return go_to(act.seat, "discord")


urlpatterns = [
    path("discord/", show, name="discord"),
    path("discord/connect/", connect, name="connect_discord"),
    path("discord/disconnect/", disconnect, name="disconnect_discord"),
]
