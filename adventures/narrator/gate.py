"""Which routes are open in a campaign that has no GM. One that is not listed is closed."""

from dataclasses import dataclass

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from adventures.models import Solo
from adventures.narrator.solos import solo_of
from campaign.access import Seat

_Stage, _Purpose = Solo.Stage, Solo.Purpose
_UNDER_WAY = frozenset(_Stage) - {_Stage.GATHERING, _Stage.OVER}
_NOT_PART = "That is not part of playing with no GM."


@dataclass(frozen=True)
class Opening:
    """Routes, by name, and when they are open. `otherwise` is said at any other stage."""

    routes: str
    stages: frozenset[str] = frozenset(_Stage)
    purposes: frozenset[str] = frozenset(_Purpose)
    otherwise: str = ""


_OPENINGS = (
    # Reading, talking, and what is not the game's state.
    Opening(
        """campaign table log chat roll rules rule rulings undo
        sheet sheet_edges sheet_magic sheet_notes sheet_history private_note edit_story
        portrait change_portrait remove_portrait picture
        print_sheet print_party download_character pool_download_character map_piece way_so_far"""
    ),
    # Growing. What an outing earns is spent at home once it is over.
    Opening("level_up pick_edge pool_raise_attribute pool_raise_skill"),
    # Making ready. An outing's characters come as they are.
    Opening(
        """new_character random_character type_in_character upload_character rename_character
        draft draft_step take_step roll_again suggest_name discard_draft shop buy sell
        pool_new_character pool_random_character pool_upload_character
        pool_draft pool_draft_step pool_take_step""",
        frozenset({_Stage.GATHERING}),
        frozenset(_Purpose) - {_Purpose.OUTING},
        "That can be done only before setting off.",
    ),
    # Handling what they have.
    Opening(
        """place_item swap_item split_item unpack_kit give_item give_gold discard_item drop_pack cut_down
        pool_give_gear pool_discard_gear""",
        _UNDER_WAY | {_Stage.GATHERING},
        otherwise="This adventure is over.",
    ),
    # Playing.
    Opening(
        """pick_up put_down light_torch put_out_torch use_item drink_potion drink_item
        put_out give_antidote use_antidote coat_weapon use_poison
        cast release_power agree_to_casting decline_casting press_on abandon_casting finish_ritual
        answer_save reroll_save keep_save answer_test answer_opposed_test
        declare declare_spell answer_spell step_through set_destination use_stone enhance_item""",
        _UNDER_WAY,
        otherwise="That can be done only during the adventure.",
    ),
)
OPEN = {route: opening for opening in _OPENINGS for route in opening.routes.split()}


def check(request: HttpRequest, seat: Seat) -> None:
    """`settings.NARRATED_GATE` names this."""
    if why := why_closed(seat, getattr(request.resolver_match, "url_name", "") or ""):
        raise PermissionDenied(why)


def why_closed(seat: Seat, route: str) -> str:
    """Empty if it is open. The narrator's own routes, which begin with `solo`, guard themselves."""
    opening = OPEN.get(route)
    if opening is None:
        return "" if route.startswith("solo") else _NOT_PART
    if opening == Opening(opening.routes):
        return ""
    solo = solo_of(seat)
    if solo.purpose not in opening.purposes:
        return _NOT_PART
    return "" if solo.stage in opening.stages else opening.otherwise
