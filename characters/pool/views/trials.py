from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.block import Act
from campaign.http import Panel, action, panel, sent
from campaign.refusal import Refusal
from characters import access
from characters.pool import waiting
from characters.pool.actions import bouts, trials
from characters.pool.figures import pool_figure
from characters.pool.forms.play import AskForm, OpposedForm, OwnTrialForm, at_hand, initial_approach
from characters.pool.hands import contest_in_words, hand_in_words, hand_of, trial_odds, unfit_gear
from rules.pool import odds

TWO_COLUMNS = "pool/paired_panel.html"


@panel
def make_test(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    figure, skill = pool_figure(seat, character), request.GET.get("skill", "")
    skill = skill if skill in figure.skill_names else ""
    initial = initial_approach(seat.pool_book, request.GET.get("attribute", ""), skill)
    form = OwnTrialForm(sent(request), seat, figure, initial=initial)

    def preview() -> list[str]:
        chances = trial_odds(figure, form.approach(), form.trial().difficulty)
        if unfit := unfit_gear(figure, form.approach()):
            return [unfit, *chances] if seat.is_gm else [unfit]
        return chances

    return Panel(
        f"A test for {character}",
        "Roll",
        lambda act: trials.attempt(act, character, form.trial()),
        form,
        preview=preview,
        dice=True,
        template=TWO_COLUMNS,
    )


@panel
def ask_for_test(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    figures = at_hand(seat)
    if not figures:
        raise Refusal("Nobody is at the table yet.")
    form = AskForm(sent(request), seat, figures)

    def do(act: Act) -> None:
        chosen = access.picked(access.at_hand(seat), form.cleaned_data["who"])
        if not form.cleaned_data["now"]:
            trials.ask(act, chosen, form.trial())
            return
        for character in chosen:
            trials.attempt(act, character, form.trial())

    def preview() -> list[str]:
        return [
            f"{each.character}: {' '.join(trial_odds(each, form.approach(), form.trial().difficulty))}"
            for each in figures
            if each.character.pk in form.cleaned_data["who"]
        ]

    return Panel("Ask for a test", "Ask", do, form, preview=preview, template=TWO_COLUMNS)


@panel
def opposed_test(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    figures = at_hand(seat)
    if len(figures) < 2:
        raise Refusal("An opposed test takes two. Start a conflict to add an NPC in one line.")
    form = OpposedForm(sent(request), seat, figures)

    def side(name: str) -> bouts.Side:
        return access.character(seat, form.cleaned_data[name]), form.approach(name)

    def do(act: Act) -> None:
        data = form.cleaned_data
        bouts.oppose(act, side("first"), side("second"), data["reason"], data["secrecy"], data["now"])

    def preview() -> list[str]:
        sides = [side("first"), side("second")]
        hands = [hand_of(pool_figure(seat, who), approach) for who, approach in sides]
        working = [f"{who} rolls {hand_in_words(hand)}" for (who, _), hand in zip(sides, hands, strict=True)]
        return [f"{sides[0][0]}: {contest_in_words(odds.contest(*hands))}.", *working]

    return Panel("An opposed test", "Begin", do, form, preview=preview, dice=True, template=TWO_COLUMNS)


@panel
def answer_test(request: HttpRequest, seat: Seat, pendingtrial_id: int) -> Panel:
    asked = waiting.asked_trial(seat, pendingtrial_id)
    access.must_control(seat, asked.character)
    trial = trials.trial_of(asked)
    return Panel(
        f"{asked.character}: {trial}",
        "Roll",
        lambda act: trials.answer(act, asked),
        preview=lambda: trial_odds(pool_figure(seat, asked.character), trial.approach, trial.difficulty),
        dice=True,
    )


@panel
def answer_opposed_test(request: HttpRequest, seat: Seat, bout_id: int, character_id: int) -> Panel:
    bout, character = waiting.bout(seat, bout_id), access.character_to_change(seat, character_id)
    if character not in bout.pair:
        raise Refusal(f"{character} has no roll to make in that test.")
    approach = bouts.approach_in(bout, bout.pair.index(character))
    return Panel(
        f"{character}: opposed test of {approach}",
        "Roll",
        lambda act: bouts.answer(act, bout, character),
        preview=lambda: [hand_in_words(hand_of(pool_figure(seat, character), approach))],
        dice=True,
    )


@action
def call_off_test(request: HttpRequest, act: Act, pendingtrial_id: int) -> None:
    trials.call_off(act, waiting.asked_trial(act.seat, pendingtrial_id))


@action
def call_off_opposed_test(request: HttpRequest, act: Act, bout_id: int) -> None:
    bouts.call_off(act, waiting.bout(act.seat, bout_id))


urlpatterns = [
    path("pool/characters/<int:character_id>/test/", make_test, name="pool_test"),
    path("pool/tests/ask/", ask_for_test, name="ask_for_test"),
    path("pool/tests/<int:pendingtrial_id>/roll/", answer_test, name="answer_test"),
    path("pool/tests/<int:pendingtrial_id>/call-off/", call_off_test, name="call_off_test"),
    path("pool/opposed-tests/new/", opposed_test, name="opposed_test"),
    path(
        "pool/opposed-tests/<int:bout_id>/roll/<int:character_id>/",
        answer_opposed_test,
        name="answer_opposed_test",
    ),
    path("pool/opposed-tests/<int:bout_id>/call-off/", call_off_opposed_test, name="call_off_opposed_test"),
]
