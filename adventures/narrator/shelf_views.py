"""Play alone: the page from which a run starts."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.http import require_POST, require_safe

from accounts.models import User
from adventures.adventuring import adventuring
from adventures.cues.scope import scope_of
from adventures.files.reading import MOST_ZIP_MB, read_file, read_pasted
from adventures.files.views import LONGEST_PASTE
from adventures.loading import load
from adventures.narrator import endless, shelf
from adventures.narrator.own_files import create_from_file
from adventures.narrator.solos import NARRATOR, solo_of
from adventures.narrator.starting import create_solo
from campaign.access import seat_at
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal, beside
from campaign.engine.slow_queue import in_turn
from campaign.forms import ProseField, offer, valid
from campaign.http import never_stored, refuse, send_to, user_of
from campaign.listed_notices import tell_list
from campaign.models import Campaign
from rules.adventures.cue_check import problem_of
from rules.adventures.limits import MOST_PLACES
from rules.adventures.shipped import shipped
from rules.adventures.stories.notes import MOST_NAMED, Note, in_sentences
from rules.adventures.stories.writing import shortened
from rules.errors import RuleError

RUNS_TO_A_PAGE = 20
LONGEST_SHOWN = 80


class StartForm(forms.Form):
    may_turn_back = forms.BooleanField(required=False)
    gather = forms.BooleanField(required=False)


class BookForm(StartForm):
    book = forms.ChoiceField()


class GameForm(StartForm):
    game = forms.ChoiceField(choices=lambda: [(key, game.name) for key, game in shelf.playable().items()])


class OwnForm(GameForm):
    file = forms.FileField(
        required=False,
        error_messages={"empty": "The file is empty."},
        help_text="Markdown, Twine, numbered paragraphs, a One Page Dungeon file, or a zip with pictures."
        f" Up to {MOST_PLACES:,} places and {MOST_ZIP_MB} MB.",
    )
    text = ProseField(LONGEST_PASTE, rows=6, help_text="In numbered paragraphs, “go to 12” becomes a choice.")


@require_safe
@never_stored
def play_alone(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    runs = shelf.latest_first(shelf.runs_of(user))
    page = Paginator(runs, RUNS_TO_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "books": shelf.books(),
        "games": list(shelf.playable().values()),
        "own_form": OwnForm(auto_id="own-%s"),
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
        def make() -> Campaign:
            shelf.must_have_room(user_of(request))
            return view(request)

        return to_run(request, make)

    return wrapper


def to_run(request: HttpRequest, make: Callable[[], Campaign]) -> HttpResponse:
    try:
        url = reverse("solo", args=[make().pk])
    except RuleError as error:
        return refuse(request, error)
    return send_to(request, url)


@starts_a_run
def start(request: HttpRequest) -> Campaign:
    books, form = {each.name: each for each in shelf.books()}, BookForm(request.POST)
    offer(form, "book", [(name, name) for name in books])
    given = valid(form)
    book = books[given["book"]]
    columns = {"source": book.name, "may_turn_back": given["may_turn_back"]}
    return _started(
        request, create_solo(user_of(request), book.game.key, shipped(book.name), **columns), given
    )


@starts_a_run
def start_endless(request: HttpRequest) -> Campaign:
    given = valid(GameForm(request.POST))
    campaign = endless.create_endless(user_of(request), given["game"], may_turn_back=given["may_turn_back"])
    return _started(request, campaign, given)


@starts_a_run
def start_own(request: HttpRequest) -> Campaign:
    user, given = user_of(request), valid(OwnForm(request.POST, request.FILES))
    upload, text = given["file"], given["text"]
    if bool(upload) == bool(text):
        raise Refusal(
            "Give a file or its text, not both." if upload else "Choose a file, or paste its text.", "file"
        )
    with beside("file" if upload else "text"):
        with in_turn(("user", user.pk)):
            file = read_file(upload, upload.name) if upload else read_pasted(text)
        campaign = create_from_file(user, given["game"], file, may_turn_back=given["may_turn_back"])
    _tell_of(request, campaign, file.notes)
    return _started(request, campaign, given)


def _tell_of(request: HttpRequest, campaign: Campaign, notes: Sequence[Note]) -> None:
    """The lists are folded, since their words may give the story away."""
    if cues := _unreadable_cues(campaign):
        what = f"{len(cues):,} of its cues cannot be read in {campaign.game.name}, and will do nothing."
        more = [f"And {len(cues) - MOST_NAMED:,} more."] * (len(cues) > MOST_NAMED)
        hint = ["It may have been written for another game."]
        tell_list(request, what, cues[:MOST_NAMED] + more + hint, folded=True)
    if sentences := in_sentences([note for note in notes if note.kind != "ending"]):
        tell_list(request, "Some of it was changed or left out. The list may spoil it.", sentences, True)


def _unreadable_cues(campaign: Campaign) -> list[str]:
    seat = seat_at(NARRATOR, campaign.pk)
    adventure = load(solo_of(seat).adventure)
    scope = scope_of(seat, adventure)
    return [
        f"{place.heading}: {{{shortened(cue.text, LONGEST_SHOWN)}}} {problem}"
        for place in adventure.places
        for cue in place.parts.cues
        if (problem := problem_of(cue, scope))
    ]


def _started(request: HttpRequest, campaign: Campaign, given: dict[str, Any]) -> Campaign:
    if not given["gather"]:
        roll_and_begin(user_of(request), campaign)
    return campaign


def roll_and_begin(user: User, campaign: Campaign) -> None:
    perform(user, campaign.pk, lambda act: adventuring(act.seat).narrating.roll_character(act))
    perform(user, campaign.pk, endless.set_off)


urlpatterns = [
    path("play/", play_alone, name="play_alone"),
    path("play/start/", start, name="start_solo"),
    path("play/endless/", start_endless, name="start_endless"),
    path("play/own/", start_own, name="start_own"),
]
