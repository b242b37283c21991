"""Which routes are open in a campaign that has no GM. One that is not listed is closed."""

from dataclasses import dataclass

from adventures.models import Solo
from adventures.narrator.solos import may_join, solo_of
from campaign.access import Seat
from characters.gear.reach import STORAGE

_Stage, _Purpose = Solo.Stage, Solo.Purpose
_EVERY_STAGE, _EVERY_PURPOSE = frozenset(_Stage), frozenset(_Purpose)
_UNDER_WAY = _EVERY_STAGE - {_Stage.GATHERING, _Stage.OVER}
# What a roll is about to bring cannot be made ready for, or given away.
_AT_LEISURE = _UNDER_WAY - {_Stage.ROLL}
_NOT_PART = "That is not part of playing with no GM."
_NOT_NOW = {
    _Stage.GATHERING: "This adventure has not begun.",
    _Stage.WAY: "That can be done only before setting off.",
    _Stage.TOLL: "Not now: first pay, or refuse to.",
    _Stage.ROLL: "Not now: the dice come first.",
    _Stage.FIGHT: "Not in the middle of a fight.",
    _Stage.OVER: "This adventure is over.",
}


@dataclass(frozen=True)
class Opening:
    """Routes by name, with spaces between, and when they are open."""

    routes: str
    stages: frozenset[str] = _EVERY_STAGE
    purposes: frozenset[str] = _EVERY_PURPOSE


# Reading, talking, and what is no part of the game.
ALWAYS = frozenset(
    """campaign table log round_steps seen chat rules rule rulings map_piece way_so_far picture
    preview_post post_names edit_post delete_post upload_picture
    sheet sheet_edges sheet_magic sheet_notes sheet_history private_note portrait monster_portrait
    character_glance print_sheet download_character pool_download_character""".split()  # noqa: SIM905
)
_OWN_BOOKKEEPING = """undo edit_story change_portrait remove_portrait
    level_up pick_edge pool_raise_attribute pool_raise_skill"""
OPENINGS = (
    # An outing's characters come as they are, and go home as it left them.
    Opening(_OWN_BOOKKEEPING, purposes=_EVERY_PURPOSE - {_Purpose.OUTING}),
    Opening(_OWN_BOOKKEEPING, _UNDER_WAY),
    Opening(
        f"""new_character random_character type_in_character upload_character rename_character faith
        draft draft_step take_step roll_again suggest_name discard_draft shop buy sell enhance_item {STORAGE}
        pool_new_character pool_random_character pool_upload_character
        pool_draft pool_draft_step pool_take_step""",
        frozenset({_Stage.GATHERING}),
        _EVERY_PURPOSE - {_Purpose.OUTING},
    ),
    Opening(
        """place_item swap_item split_item unpack_kit give_item give_gold discard_item drop_pack cut_down
        pool_give_gear pool_discard_gear""",
        _AT_LEISURE | {_Stage.GATHERING},
    ),
    Opening(
        """light_torch put_out_torch use_item drink_potion drink_item cast release_power
        put_out give_antidote use_antidote coat_weapon use_poison
        finish_ritual step_through set_destination use_stone enhance_item""",
        _AT_LEISURE,
    ),
    Opening("pick_up put_down", frozenset({_Stage.WAY})),
    Opening(
        """answer_save reroll_save keep_save answer_test answer_opposed_test
        agree_to_casting decline_casting press_on abandon_casting
        declare declare_spell answer_spell answer_stone put_stone_away""",
        _UNDER_WAY,
    ),
)
# Open later on too, to a friend who came late.
_MAKING = frozenset(
    """new_character random_character upload_character draft draft_step take_step roll_again suggest_name
    discard_draft pool_new_character pool_random_character pool_upload_character pool_draft pool_draft_step
    pool_take_step""".split()  # noqa: SIM905
)
_OF_ROUTE: dict[str, list[Opening]] = {}
for _opening in OPENINGS:
    for _route in _opening.routes.split():
        _OF_ROUTE.setdefault(_route, []).append(_opening)


def why_closed(seat: Seat, route: str) -> str:
    """Empty if it is open. `settings.NARRATED_GATE` names this.

    The narrator's own routes begin with `solo`, and guard themselves.
    """
    if route in ALWAYS or route.startswith("solo"):
        return ""
    if route not in _OF_ROUTE:
        return _NOT_PART
    solo = solo_of(seat)
    stages = {stage for each in _OF_ROUTE[route] if solo.purpose in each.purposes for stage in each.stages}
    if solo.stage in stages or (route in _MAKING and may_join(seat, solo)):
        return ""
    if stages == {_Stage.GATHERING}:
        return _NOT_NOW[_Stage.WAY]
    return _NOT_NOW[_Stage(solo.stage)] if stages else _NOT_PART
