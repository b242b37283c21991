"""Play alone: the page from which a run starts."""

from collections.abc import Callable
from functools import wraps

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from adventures.adventuring import adventuring
from adventures.narrator import shelf
from adventures.narrator.starting import begin, create_solo
from campaign.engine.context import ActionContext
from campaign.forms import offer, valid
from campaign.http import never_stored, refuse, user_of
from campaign.models import Campaign
from rules.adventures.shipped import shipped
from rules.errors import RuleError

RUNS_TO_A_PAGE = 20


class StartForm(forms.Form):
    book = forms.ChoiceField()
    may_turn_back = forms.BooleanField(required=False)
    gather = forms.BooleanField(required=False)


@require_safe
@never_stored
def play_alone(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    runs = shelf.latest_first(shelf.runs_of(user))
    page = Paginator(runs, RUNS_TO_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "books": shelf.books(),
        "games": list(shelf.playable().values()),
        "page": page,
        "runs": shelf.described(user, list(page)),
        "most_runs": shelf.MOST_RUNS,
    }
    return render(request, "adventures/narrator/shelf.html", context)


def starts_a_run(view: Callable[[HttpRequest], Campaign]) -> Callable[[HttpRequest], HttpResponse]:
    """For a form outside any campaign. It goes to the run that `view` makes, or shows the refusal."""

    @require_POST
    @wraps(view)
    def wrapper(request: HttpRequest) -> HttpResponse:
        try:
            shelf.must_have_room(user_of(request))
            url = reverse("solo", args=[view(request).pk])
        except RuleError as error:
            return refuse(request, error)
        return (
            HttpResponse(headers={"HX-Redirect": url}) if "HX-Request" in request.headers else redirect(url)
        )

    return wrapper


@starts_a_run
def start(request: HttpRequest) -> Campaign:
    books, form = {each.name: each for each in shelf.books()}, StartForm(request.POST)
    offer(form, "book", [(name, name) for name in books])
    given = valid(form)
    book = books[given["book"]]

    def set_off(act: ActionContext) -> None:
        if not given["gather"]:
            adventuring(act.seat).narrating.roll_character(act)
            begin(act)

    columns = {"source": book.name, "may_turn_back": given["may_turn_back"]}
    return create_solo(user_of(request), book.game.key, shipped(book.name), set_off, **columns)


urlpatterns = [
    path("play/", play_alone, name="play_alone"),
    path("play/start/", start, name="start_solo"),
]
