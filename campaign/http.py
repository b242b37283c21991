"""The three kinds of view inside a campaign: a `page`, an `action`, and a `panel` that is both."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import wraps
from importlib import import_module
from typing import Any, cast
from urllib.parse import urlsplit

from django import forms
from django.core.exceptions import PermissionDenied
from django.core.files.uploadedfile import UploadedFile
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import URLPattern, URLResolver, reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.models import User
from campaign import access
from campaign.engine.context import ActionContext
from campaign.engine.perform import ActionResult, perform
from campaign.engine.refusal import Refusal
from campaign.forms import EnvelopeForm, valid
from campaign.log import feed
from campaign.members import view_as
from rules.errors import RuleError

View = Callable[..., HttpResponseBase]
never_stored = cache_control(private=True, no_store=True)


@dataclass(frozen=True)
class GoTo:
    """What an action's view returns to send the browser to another page."""

    url: str


def asked_of_page(request: HttpRequest, name: str) -> str:
    """What the address gives for `name`, or else the address of the page behind a panel."""
    try:
        behind = urlsplit(request.headers.get("HX-Current-URL", "")).query
    except ValueError:
        behind = ""
    return request.GET.get(name) or QueryDict(behind).get(name) or ""


def go_to(seat: access.Seat, route: str, *ids: object) -> GoTo:
    return GoTo(reverse(route, args=[seat.campaign.pk, *ids]))


@dataclass(frozen=True)
class Panel:
    """A form in a dialog, and what sending it does. `do` and `preview` run only on a valid form."""

    title: str
    submit: str
    do: Callable[[ActionContext], object]
    form: forms.Form | None = None
    intro: str = ""
    # Sentences that follow the form as it is filled in: the odds, the price, what would change.
    preview: Callable[[], Sequence[str]] | None = None
    # Whether to offer a field for the faces of real dice.
    dice: bool = False
    template: str = "components/panel.html"
    context: dict[str, Any] = field(default_factory=dict)

    @property
    def has_preview(self) -> bool:
        """For templates, which would call `preview` if they named it."""
        return self.preview is not None


def user_of(request: HttpRequest) -> User:
    assert isinstance(request.user, User), "LoginRequiredMiddleware has turned strangers away"
    return request.user


def own_seat(request: HttpRequest, campaign_id: int) -> access.Seat:
    """For a view that is none of the three kinds."""
    seat = access.seat_at(user_of(request), campaign_id)
    if why := _why_closed(request, seat):
        raise PermissionDenied(why)
    return seat


def form_data(request: HttpRequest) -> QueryDict | None:
    """What a panel's form is bound to: nothing when it is first shown."""
    if request.method == "POST":
        return request.POST
    return request.GET if "preview" in request.GET else None


def page(view: View) -> View:
    """For `view(request, seat, **ids)`, which only reads."""

    @require_safe
    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        response = view(request, _seat(request, campaign_id), **ids)
        response.setdefault("Cache-Control", "private, no-store")
        return response

    return _members_only(wrapper)


def action(view: Callable[..., object], when_archived: bool = False) -> View:
    """For `view(request, act, **ids)`, which runs inside `perform`."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        return _post(request, campaign_id, lambda act: view(request, act, **ids), when_archived)

    return _members_only(wrapper)


def panel(view: Callable[..., Panel], when_archived: bool = False) -> View:
    """For `view(request, seat, **ids) -> Panel`. GET shows it; POST builds it again under the lock."""

    @require_http_methods(["GET", "POST"])
    @never_stored
    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        def submit(act: ActionContext) -> object:
            built = view(request, act.seat, **ids)
            if built.form is not None:
                valid(built.form)
            return built.do(act)

        if request.method == "POST":
            return _post(request, campaign_id, submit, when_archived)
        seat = _seat(request, campaign_id)
        try:
            return _show(request, seat, view(request, seat, **ids))
        except (RuleError, PermissionDenied) as error:
            return refuse(request, error)

    return _members_only(wrapper)


def outside_actions(view: Callable[..., HttpResponse]) -> View:
    """For `view(request, seat, **ids)`, which posts but takes no lock and makes no Event."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        try:
            if (seat := _seat(request, campaign_id)).borrowed:
                raise _only_viewing(seat)
            if why := _why_closed(request, seat):
                raise PermissionDenied(why)
            return view(request, seat, **ids)
        except (RuleError, PermissionDenied) as error:
            return refuse(request, error)

    return _members_only(wrapper)


def across_campaigns(view: Callable[..., GoTo]) -> View:
    """For `view(request, seat, **ids)`, which posts. Actions do not nest, so it performs each itself."""

    @wraps(view)
    def going(request: HttpRequest, seat: access.Seat, **ids: Any) -> HttpResponse:
        return send_to(request, view(request, seat, **ids).url)

    return outside_actions(going)


def send_to(request: HttpRequest, url: str) -> HttpResponse:
    return HttpResponse(headers={"HX-Redirect": url}) if "HX-Request" in request.headers else redirect(url)


def _only_viewing(seat: access.Seat) -> PermissionDenied:
    return PermissionDenied(
        f"You are viewing as {seat.membership}. Go back to the GM's view to change anything."
    )


def even_when_archived(kind: Callable[..., View]) -> Callable[[Callable[..., Any]], View]:
    """`@even_when_archived(panel)`, for the few things that an archived campaign still allows."""
    return lambda view: kind(view, when_archived=True)


def routes_of(*modules: str) -> list[URLPattern | URLResolver]:
    """Their `urlpatterns` in one flat list, which resolves faster than a tree of them."""
    return [route for module in modules for route in import_module(module).urlpatterns]


def as_panel(request: HttpRequest, seat: access.Seat, panel: object) -> dict[str, Any]:
    """The context for what a dialog shows, or else a page of its own. `panel` has at least a `title`."""
    frame = "components/bare.html" if "HX-Request" in request.headers else "campaign/panel_page.html"
    return {"seat": seat, "campaign": seat.campaign, "panel": panel, "frame": frame}


def refuse(request: HttpRequest, error: RuleError | PermissionDenied) -> HttpResponse:
    """The page's script puts each sentence beside its field, so the form is never redrawn."""
    refusal = error if isinstance(error, Refusal) else Refusal(str(error))
    status = 403 if isinstance(error, PermissionDenied) else 422
    if "HX-Request" not in request.headers:
        return render(request, "campaign/refused.html", {"errors": refusal.errors}, status=status)
    extras = {"panel": refusal.panel, "overridable": refusal.overridable, "fill": refusal.fill}
    return JsonResponse({"errors": refusal.errors, **extras}, status=status)


def _seat(request: HttpRequest, campaign_id: int) -> access.Seat:
    """Read once for each request. An action reads its own, under the lock."""
    if "seat" not in vars(request):
        own = access.seat_at(user_of(request), campaign_id)
        vars(request)["seat"] = view_as.swapped(request, own)
    seat: access.Seat = vars(request)["seat"]
    return seat


def _why_closed(request: HttpRequest, seat: access.Seat) -> str:
    return seat.why_closed(getattr(request.resolver_match, "url_name", ""))


def _members_only(view: View) -> View:
    """An outsider gets 404 even for the wrong method, and so does anyone for another game's route."""

    @wraps(view)
    def wrapper(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponseBase:
        game = ids.pop("only_in", None)
        access.must_fit(ids.values())
        if game and game != _seat(request, campaign_id).game.key:
            raise Http404
        # A post is checked under the lock.
        if request.method != "POST" and (why := _why_closed(request, _seat(request, campaign_id))):
            return refuse(request, PermissionDenied(why))
        response = view(request, campaign_id, **ids)
        if response.status_code == 405:
            _seat(request, campaign_id)
        return response

    return wrapper


def _show(request: HttpRequest, seat: access.Seat, built: Panel) -> HttpResponse:
    if "preview" in request.GET:
        return render(request, "components/preview.html", {"sentences": _preview(built)})
    if built.form is not None:
        built.form.auto_id = "panel-%s"
        # The panel's heading has the id that this field would get.
        if "title" in built.form.fields:
            built.form.fields["title"].widget.attrs["id"] = "panel-title-field"
    return render(request, built.template, {**as_panel(request, seat, built), **built.context})


def _preview(built: Panel) -> Sequence[str]:
    if built.preview is None or (built.form is not None and not built.form.is_valid()):
        return []
    try:
        return built.preview()
    except RuleError as error:
        return [str(error)]


def _post(
    request: HttpRequest, campaign_id: int, do: Callable[[ActionContext], object], archived: bool
) -> HttpResponse:
    if view_as.is_on(request, campaign_id) and (seat := _seat(request, campaign_id)).borrowed:
        return refuse(request, _only_viewing(seat))
    user, envelope = user_of(request), EnvelopeForm(request.POST)

    def run(act: ActionContext) -> str:
        if why := _why_closed(request, act.seat):
            raise PermissionDenied(why)
        valid(envelope)
        # An action that has had unlocked work done is run again, and reads its files again.
        for upload in request.FILES.values():
            cast(UploadedFile, upload).seek(0)
        result = do(act)
        act.event.answer = result.url if isinstance(result, GoTo) else ""
        return act.event.answer

    envelope.full_clean()
    key = envelope.cleaned_data.get("key") or request.headers.get("Idempotency-Key")
    try:
        done = perform(
            user,
            campaign_id,
            run,
            key=f"{request.path} {key}" if key else "",
            faces=envelope.cleaned_data.get("faces", ""),
            reason=envelope.cleaned_data.get("overrule", ""),
            when_archived=archived,
        )
    except (RuleError, PermissionDenied) as error:
        return refuse(request, error)
    return _answer(request, done)


def _answer(request: HttpRequest, done: ActionResult[str]) -> HttpResponse:
    url = done.event.answer if done.event else done.result
    if "HX-Request" not in request.headers:
        return redirect(url or done.seat.campaign.get_absolute_url())
    if url:
        return HttpResponse(headers={"HX-Redirect": url})
    entries = feed.answer(done.seat, done.event)
    context = {"entries": entries, "seat": done.seat, "campaign": done.seat.campaign}
    response = render(request, "components/entries.html", context)
    response["HX-Reswap"] = "none"
    return response
