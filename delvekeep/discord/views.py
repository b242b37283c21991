"""The owner's page for the application, and each person's for their link."""

from urllib.parse import urlencode

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_POST

from accounts import access, once
from campaign.http import never_stored
from campaign.models import DiscordApplication, DiscordLink, Webhook
from delvekeep.discord import links, registering
from delvekeep.discord.endpoint import interactions

# View Channel, Send Messages, and Send Messages in Threads.
PERMISSIONS = 1 << 10 | 1 << 11 | 1 << 38
_PASTED = {"autocomplete": "off", "spellcheck": "false"}


def _pasted(label: str, pattern: str, invalid: str, widget: forms.Widget | None = None) -> forms.RegexField:
    widget = widget or forms.TextInput(_PASTED)
    return forms.RegexField(
        rf"^{pattern}\Z", strip=True, label=label, widget=widget, error_messages={"invalid": invalid}
    )


class ApplicationForm(forms.Form):
    application_id = _pasted("Application ID", "[0-9]{17,20}", "An application's ID is 17 to 20 digits.")
    public_key = _pasted(
        "Public key", "[0-9a-fA-F]{64}", "A public key is 64 digits and letters from a to f."
    )
    bot_token = _pasted(
        "Bot token",
        r"(?:Bot )?[A-Za-z0-9_-]{10,60}\.[A-Za-z0-9_-]{4,20}\.[A-Za-z0-9_-]{20,110}",
        "A bot's token has three parts, with full stops between. It is not the client secret.",
        forms.PasswordInput(_PASTED | {"data-no-draft": True}),
    )


@require_http_methods(["GET", "POST"])
@never_stored
@sensitive_post_parameters("bot_token")
def application(request: HttpRequest) -> HttpResponse:
    access.site_owner(request)
    stored = DiscordApplication.objects.first()
    shown = {"application_id": stored.application_id, "public_key": stored.public_key} if stored else {}
    form = ApplicationForm(request.POST if request.method == "POST" else None, initial=shown)
    if stored:
        token = form.fields["bot_token"]
        token.required, token.help_text = False, "Leave it empty to keep the present one."
    if form.is_valid():
        _save(stored or DiscordApplication(pk=1), **form.cleaned_data)
        return redirect("site_discord")
    endpoint = reverse("discord_interactions")
    context = {
        "form": form,
        "invitation": _invitation(stored.application_id) if stored else "",
        "endpoint": settings.PUBLIC_URL + endpoint
        if settings.PUBLIC_URL
        else request.build_absolute_uri(endpoint),
        "reachable": settings.PUBLIC_URL.startswith("https://"),
        "job": registering.registrations().last(),
    }
    return render(request, "delvekeep/discord/application.html", context)


@transaction.atomic
def _save(stored: DiscordApplication, application_id: str, public_key: str, bot_token: str) -> None:
    stored.application_id, stored.public_key = application_id, public_key
    stored.bot_token = bot_token.removeprefix("Bot ") or stored.bot_token
    stored.save()
    registering.register_again()


def _invitation(application_id: str) -> str:
    query = {"client_id": application_id, "scope": "bot applications.commands", "permissions": PERMISSIONS}
    return f"https://discord.com/oauth2/authorize?{urlencode(query)}"


@require_POST
@transaction.atomic
def remove_application(request: HttpRequest) -> HttpResponse:
    """Links stay, since they serve mentions through a webhook and any later application."""
    access.site_owner(request)
    DiscordApplication.objects.all().delete()
    registering.register_again()
    Webhook.objects.exclude(channel="").delete()
    messages.success(request, "The Discord application is removed.")
    return redirect("site_discord")


@require_http_methods(["GET", "POST"])
@never_stored
def link(request: HttpRequest) -> HttpResponse:
    user, code = access.signed_in(request), ""
    if request.method == "POST" and "unlink" in request.POST:
        links.unlink(user)
    elif request.method == "POST" and "mentions" in request.POST:
        DiscordLink.objects.filter(user=user).update(wants_mentions=request.POST["mentions"] == "on")
    elif request.method == "POST":
        code = links.new_code(user)
    part = "HX-Request" in request.headers
    template = "campaign/notices/discord_link.html" if part else "delvekeep/discord/link.html"
    return once.done(render(request, template, {"discord_code": code}), request.path)


urlpatterns = [
    path("discord/interactions", interactions, name="discord_interactions"),
    path("site/discord/", application, name="site_discord"),
    path("site/discord/remove/", remove_application, name="site_remove_discord"),
    path("accounts/discord/", link, name="account_discord"),
]
