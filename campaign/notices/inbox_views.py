"""The inbox, and the page on which people choose their notices."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from accounts.access import failed_jobs, signed_in
from campaign.engine.refusal import Refusal
from campaign.notices import by_mail, inbox, outbox, trouble
from campaign.notices.channels import channels
from campaign.notices.forms import ChoicesForm
from campaign.notices.timing import choices_of


@require_GET
@never_cache
def show(request: HttpRequest) -> HttpResponse:
    user, before = signed_in(request), request.GET.get("before", "")
    entries, earlier = inbox.read(user, int(before) if before.isdecimal() and len(before) < 19 else None)
    failures = failed_jobs(user).filter(kind=trouble.KIND)
    context = {"entries": entries, "earlier": earlier, "failures": failures}
    return render(request, "campaign/notices/inbox.html", context)


@never_cache
def choose(request: HttpRequest) -> HttpResponse:
    user = signed_in(request)
    choices = choices_of(user)
    form = ChoicesForm(choices, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Your choices are saved.")
        return redirect("notice_choices")
    context = {
        "form": form,
        "channels": channels().values(),
        "sends_email": settings.SENDS_EMAIL,
        "by_mail": bool(by_mail.CHANNEL.addresses(user)),
        "confirmed": by_mail.is_confirmed(user, choices),
        **_last_test(request),
    }
    return render(request, "campaign/notices/choices.html", context)


@never_cache
def test(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaign/notices/test.html", _last_test(request))
    try:
        outbox.send_test(signed_in(request))
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect("notice_choices")
    return redirect(reverse("notice_choices") + "#test")


def _last_test(request: HttpRequest) -> dict[str, object]:
    tests, known = list(outbox.tests_of(signed_in(request)).order_by("pk")), channels()
    last = [each for each in tests if each.since == tests[-1].since and each.channel in known]
    return {
        "tests": [(known[each.channel].name, each) for each in last],
        "testing": any(each.state in (each.State.WAITING, each.State.SENDING) for each in last),
    }


urlpatterns = [
    path("inbox/", show, name="inbox"),
    path("notices/", choose, name="notice_choices"),
    path("notices/test/", test, name="test_notices"),
]
