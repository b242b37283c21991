from django.http import HttpRequest
from django.urls import path

from campaign import scenes
from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.refusal import Refusal
from campaign.http import Panel, action, form_data, panel
from characters import access
from characters.in_scenes import offer_scenes
from characters.pool import opposed_tests, pending, skill_tests
from characters.pool.hands import contest_in_words, hand_in_words, hand_of, skill_test_odds, unfit_gear
from characters.pool.loaded import load_pool_character, pool_book
from characters.pool.play_forms import AskForm, OpposedForm, OwnTestForm, at_hand, initial_approach
from rules.pool import odds

TWO_COLUMNS = "characters/pool/paired_panel.html"


@panel
def make_test(request: HttpRequest, seat: Seat, character_id: int) -> Panel:
    character = access.character_to_change(seat, character_id)
    loaded, skill = load_pool_character(seat, character), request.GET.get("skill", "")
    skill = skill if skill in loaded.skill_names else ""
    initial = initial_approach(pool_book(seat), request.GET.get("attribute", ""), skill)
    form = OwnTestForm(form_data(request), seat, loaded, initial=initial)

    def preview() -> list[str]:
        chances = skill_test_odds(loaded, form.approach(), form.test().difficulty)
        if unfit := unfit_gear(loaded, form.approach()):
            return [unfit, *chances] if seat.is_gm else [unfit]
        return chances

    return Panel(
        f"A test for {character}",
        "Roll",
        lambda act: skill_tests.attempt(act, character, form.test()),
        form,
        preview=preview,
        dice=True,
        template=TWO_COLUMNS,
    )


@panel
def ask_for_test(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    all_loaded = at_hand(seat)
    if not all_loaded:
        raise Refusal("Nobody is at the table yet.")
    form = AskForm(form_data(request), seat, all_loaded)
    offer_scenes(form, seat, request.GET.get("scene"))

    def do(act: ActionContext) -> None:
        chosen = access.picked(access.at_hand(seat), form.cleaned_data["who"])
        with scenes.within(act, form.cleaned_data["scene"]):
            if not form.cleaned_data["now"]:
                skill_tests.ask(act, chosen, form.test())
                return
            scenes.must_be_present(act, (each.controller_id for each in chosen), "who")
            for character in chosen:
                skill_tests.attempt(act, character, form.test())

    def preview() -> list[str]:
        return [
            f"{each.character}: {' '.join(skill_test_odds(each, form.approach(), form.test().difficulty))}"
            for each in all_loaded
            if each.character.pk in form.cleaned_data["who"]
        ]

    return Panel("Ask for a test", "Ask", do, form, preview=preview, template=TWO_COLUMNS)


@panel
def opposed_test(request: HttpRequest, seat: Seat) -> Panel:
    seat.must_be_gm()
    all_loaded = at_hand(seat)
    if len(all_loaded) < 2:
        raise Refusal("An opposed test takes two. Start a conflict to add an NPC in one line.")
    form = OpposedForm(form_data(request), seat, all_loaded)

    def side(name: str) -> opposed_tests.Side:
        return access.character(seat, form.cleaned_data[name]), form.approach(name)

    def do(act: ActionContext) -> None:
        data = form.cleaned_data
        opposed_tests.oppose(act, side("first"), side("second"), data["reason"], data["secrecy"], data["now"])

    def preview() -> list[str]:
        sides = [side("first"), side("second")]
        hands = [hand_of(load_pool_character(seat, who), approach) for who, approach in sides]
        working = [f"{who} rolls {hand_in_words(hand)}" for (who, _), hand in zip(sides, hands, strict=True)]
        return [f"{sides[0][0]}: {contest_in_words(odds.contest(*hands))}.", *working]

    return Panel("An opposed test", "Begin", do, form, preview=preview, dice=True, template=TWO_COLUMNS)


@panel
def answer_test(request: HttpRequest, seat: Seat, pendingskilltest_id: int) -> Panel:
    asked = pending.asked_test(seat, pendingskilltest_id)
    access.must_control(seat, asked.character)
    test = skill_tests.skill_test_of(asked)

    def preview() -> list[str]:
        return skill_test_odds(load_pool_character(seat, asked.character), test.approach, test.difficulty)

    title = f"{asked.character}: {test}"
    return Panel(title, "Roll", lambda act: skill_tests.answer(act, asked), preview=preview, dice=True)


@panel
def answer_opposed_test(request: HttpRequest, seat: Seat, opposedtest_id: int, character_id: int) -> Panel:
    opposed, character = pending.opposed(seat, opposedtest_id), access.character_to_change(seat, character_id)
    if character not in opposed.pair:
        raise Refusal(f"{character} has no roll to make in that test.")
    approach = opposed_tests.approach_in(opposed, opposed.pair.index(character))
    return Panel(
        f"{character}: opposed test of {approach}",
        "Roll",
        lambda act: opposed_tests.answer(act, opposed, character),
        preview=lambda: [hand_in_words(hand_of(load_pool_character(seat, character), approach))],
        dice=True,
    )


@action
def call_off_test(request: HttpRequest, act: ActionContext, pendingskilltest_id: int) -> None:
    skill_tests.call_off(act, pending.asked_test(act.seat, pendingskilltest_id))


@action
def call_off_opposed_test(request: HttpRequest, act: ActionContext, opposedtest_id: int) -> None:
    opposed_tests.call_off(act, pending.opposed(act.seat, opposedtest_id))


urlpatterns = [
    path("pool/characters/<int:character_id>/test/", make_test, name="pool_test"),
    path("pool/tests/ask/", ask_for_test, name="ask_for_test"),
    path("pool/tests/<int:pendingskilltest_id>/roll/", answer_test, name="answer_test"),
    path("pool/tests/<int:pendingskilltest_id>/call-off/", call_off_test, name="call_off_test"),
    path("pool/opposed-tests/new/", opposed_test, name="opposed_test"),
    path(
        "pool/opposed-tests/<int:opposedtest_id>/roll/<int:character_id>/",
        answer_opposed_test,
        name="answer_opposed_test",
    ),
    path(
        "pool/opposed-tests/<int:opposedtest_id>/call-off/",
        call_off_opposed_test,
        name="call_off_opposed_test",
    ),
]
