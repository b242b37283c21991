"""What the page's script and the service worker post. A refusal is one sentence, as plain text."""

from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts.access import signed_in
from accounts.models import PushDevice, User
from campaign.access import one
from campaign.engine.refusal import Refusal
from campaign.notices.push import devices, vapid
from campaign.notices.push.forms import DeviceForm, SubscriptionForm


@require_POST
@sensitive_post_parameters()
def subscribe(request: HttpRequest) -> HttpResponse:
    return _add(request, signed_in(request))


@login_not_required
@csrf_exempt
@require_POST
@sensitive_post_parameters()
def renew(request: HttpRequest) -> HttpResponse:
    """For `pushsubscriptionchange`. A worker has no token, and perhaps no session, but it has the cookie.

    Another site can send neither the cookie nor the header.
    """
    if "HX-Request" not in request.headers:
        raise Http404
    device = one(PushDevice.objects.select_related("user"), browser=devices.browser_of(request))
    response = _add(request, device.user)
    if response.status_code == 200:
        response.content = b""
    return response


@login_not_required
@require_safe
def public_key(request: HttpRequest) -> HttpResponse:
    return HttpResponse(vapid.public_key(), content_type="text/plain")


@require_POST
def remove(request: HttpRequest) -> HttpResponse:
    user, form = signed_in(request), DeviceForm(request.POST)
    if form.is_valid():
        devices.devices_of(user).filter(pk=form.cleaned_data["device"]).delete()
    return _listed(request, user, devices.browser_of(request))


def _add(request: HttpRequest, user: User) -> HttpResponse:
    form, cookie = SubscriptionForm(request.POST), devices.cookie_for(request)
    if not form.is_valid():
        return _refused(str(next(iter(form.errors.values()))[0]))
    name = devices.name_of(request.headers.get("User-Agent", ""))
    try:
        device = devices.add(user, cookie, name, form.cleaned_data)
    except Refusal as refusal:
        return _refused(str(refusal))
    response = _listed(request, user, device.browser)
    devices.remember(response, cookie)
    return response


def _listed(request: HttpRequest, user: User, browser: str) -> HttpResponse:
    context = {"devices": devices.devices_of(user), "browser": browser}
    return render(request, "campaign/notices/push/devices.html", context)


def _refused(sentence: str) -> HttpResponse:
    return HttpResponse(sentence, content_type="text/plain; charset=utf-8", status=422)


urlpatterns = [
    path("accounts/push/subscribe/", subscribe, name="push_subscribe"),
    path("accounts/push/renew/", renew, name="push_renew"),
    path("accounts/push/key/", public_key, name="push_key"),
    path("accounts/push/remove/", remove, name="push_remove"),
]
