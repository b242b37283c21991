"""Saying what each combatant does in the round."""

from dataclasses import replace
from functools import partial

from django import forms
from django.http import HttpRequest
from django.urls import path

from campaign.access import Seat
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.forms import valid
from campaign.http import Panel, action, form_data, panel
from campaign.templatetags.ui import signed
from characters.access import character_to_change, controls, known, picked
from characters.loaded import load_character
from characters.models import Character, Item
from combat import access
from combat.fights.places import roll_in_words
from combat.models import Combatant
from combat.rounds import declarations, recheck, spells
from combat.rounds.declared_actions import Kind
from combat.rounds.forms import WAYS_EXPLAINED, AnswerForm, DeclareForm, ManyForm
from combat.rounds.melee import melee
from combat.rounds.plain_choices import declare_plainly, stand_by
from magic.casting.actions import must_do_something
from magic.casting.begin import cast_of
from magic.casting.forms import CastForm
from magic.casting.known_powers import known_powers
from magic.casting.previews import preview as spell_preview
from rules.tnt.combat import CIRCUMSTANCES, Declaration, plan_for, why_not


@panel
def declare(request: HttpRequest, seat: Seat, fight_id: int, character_id: int) -> Panel:
    row = _in_its_round(request, seat, fight_id, character_id)
    with untracked_reads():
        now = melee(seat, row.fight)
    form, fighter = DeclareForm(form_data(request), seat, now, row), now.fighters[row.pk]

    def preview() -> list[str]:
        if form.cleaned_data["act"] in list(Kind):
            return ["It takes the whole round, with no combat roll."]
        # The melee's own circumstances hold whatever is declared.
        own = row.declaration if seat.is_gm else {}
        kept = {
            name: True for name in CIRCUMSTANCES if getattr(fighter.declaration, name) and name not in own
        }
        said = Declaration.from_json(form.declaration().to_json() | kept)
        plan = plan_for(replace(fighter, declaration=said))
        free = replace(fighter, hands_free=fighter.hands_free or form.sheathes())
        steps = ", ".join(
            f"{line.source} {signed(line.amount)}" for line in plan.adds if line.applied and line.amount
        )
        if reason := why_not(free, said):
            return [reason]
        notes = [steps, ", ".join(plan.halvings), *(WAYS_EXPLAINED[way] for way in form.cleaned_data["ways"])]
        return [f"{row}'s roll: {roll_in_words(plan)}.", *filter(None, notes)]

    powers = [known for known in known_powers(now.all_loaded[row.pk]) if not known.power.ritual]
    # The narrator's page lists those that can be played there.
    powers *= not seat.campaign.narrated
    return Panel(
        f"{row}, round {row.fight.round}",
        "Declare",
        lambda act: declare_as_filled_in(act, row, form),
        form,
        preview=preview,
        template="combat/rounds/declare.html",
        context={"row": row, "powers": powers},
    )


def declare_as_filled_in(act: ActionContext, row: Combatant, form: DeclareForm) -> None:
    given, said = form.cleaned_data, form.declaration()
    if given["act"] == Kind.POTION:
        drinker = _people(act.seat, [given["drinker"]])[0] if given["drinker"] else None
        declarations.declare_potion(act, row, _item(row, form, "potion"), drinker, said)
    elif given["act"] == Kind.STONE:
        stone = _item(row, form, "stone")
        declarations.declare_stone(act, row, stone, _people(act.seat, given["companions"]), said)
    elif given["act"] == Kind.DOUSE:
        declarations.declare_dousing(act, row, _people(act.seat, [_chosen(form, "burning")])[0], said)
    else:
        if form.sheathes():
            declarations.free_hands(act, row)
        declarations.declare(act, row, said, feat=given["feat"])


@panel
def declare_spell(request: HttpRequest, seat: Seat, fight_id: int, character_id: int) -> Panel:
    row = _in_its_round(request, seat, fight_id, character_id)
    caster = load_character(seat, row.character)
    power = seat.book.powers[request.POST.get("power") or request.GET.get("power", "")]
    form = CastForm(form_data(request), seat, caster, power)
    form.fields.pop("at_once", None)
    out = row.declaration.get("stay_out", False)
    form.fields["stay_out"] = forms.BooleanField(required=False, initial=out, label="Stay out of the melee")

    targets = partial(form.people, "targets")

    def preview() -> list[str]:
        one = declarations.as_caster(seat, row, power, targets(), form.cleaned_data["stay_out"])
        return spell_preview(seat, caster, form.intent(), targets(), 0, form.suited, one)

    def do(act: ActionContext) -> None:
        aimed_at = targets()
        if not form.cleaned_data.get("even_if_idle"):
            blasts = bool(declarations.blast_targets(row, power, aimed_at))
            must_do_something(act, cast_of(caster, form.intent()), aimed_at, blasts)
        kept = {name: row.declaration[name] for name in CIRCUMSTANCES if name in row.declaration}
        ways = Declaration.from_json(kept | {"stay_out": form.cleaned_data["stay_out"]})
        declarations.declare_spell(act, row, form.intent(), aimed_at, ways)

    template = "magic/casting/cast.html"
    return Panel(
        f"{row} casts {power.name}", "Declare", do, form, power.description, preview, template=template
    )


@action
def choose(request: HttpRequest, act: ActionContext, fight_id: int, character_id: int) -> None:
    row = access.combatant_to_change(act.seat, fight_id, character_id)
    declare_plainly(act, row, request.POST.get("choice", ""))


@panel
def declare_for_many(request: HttpRequest, seat: Seat, fight_id: int) -> Panel:
    with untracked_reads():
        now = melee(seat, access.fight_to_run(seat, fight_id))
    form = ManyForm(form_data(request), now.standing_rows)
    form.initial["characters"] = request.GET.getlist("characters") or form.initial["characters"]

    def do(act: ActionContext) -> None:
        rows = access.combatants(now.fight).filter(character__in=form.cleaned_data["characters"])
        declarations.declare_for_all(act, now, rows, Declaration.from_json(form.said()))

    return Panel("Declare for several", "Declare", do, form)


@action
def ready(request: HttpRequest, act: ActionContext, fight_id: int) -> None:
    act.seat.must_play()
    with untracked_reads():
        now = recheck.foresee(act.seat, melee(act.seat, access.fight(act.seat, fight_id)))
    for row in now.standing_rows:
        if controls(act.seat, row.character):
            stand_by(act, now, row)


@action
def answer_spell(request: HttpRequest, act: ActionContext, fight_id: int, character_id: int) -> None:
    fight, target = access.fight(act.seat, fight_id), character_to_change(act.seat, character_id)
    given = valid(AnswerForm(request.POST))
    caster = access.combatants(fight).filter(character=given["caster"]).first()
    spells.answer(act, caster, target, given["power"], given["agrees"])


def _in_its_round(request: HttpRequest, seat: Seat, fight_id: int, character_id: int) -> Combatant:
    """With no GM a declaration can set the round off, so the page says which round it meant."""
    row = access.combatant_to_change(seat, fight_id, character_id)
    if request.GET.get("round", str(row.fight.round)) != str(row.fight.round):
        raise Refusal("The fight has moved on since, so nothing was done.")
    return row


def _people(seat: Seat, ids: list[int]) -> list[Character]:
    return picked(known(seat), ids)


def _chosen(form: DeclareForm, name: str) -> int:
    if not form.cleaned_data[name]:
        raise Refusal("Choose one.", name)
    return int(form.cleaned_data[name])


def _item(row: Combatant, form: DeclareForm, name: str) -> Item:
    return Item.objects.get(purse=row.character.purse_id, pk=_chosen(form, name))


urlpatterns = [
    path("characters/<int:character_id>/declare/", declare, name="declare"),
    path("characters/<int:character_id>/declare/spell/", declare_spell, name="declare_spell"),
    path("characters/<int:character_id>/declare/quickly/", choose, name="declare_quickly"),
    path("characters/<int:character_id>/answer-spell/", answer_spell, name="answer_spell"),
    path("declare/", declare_for_many, name="declare_for_many"),
    path("ready/", ready, name="ready"),
]
