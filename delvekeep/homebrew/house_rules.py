"""The campaign's house rules. Sheets are worked out from them afresh, and the log keeps what it said."""

from dataclasses import dataclass, fields
from typing import get_args

from campaign.access import Seat
from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal


@dataclass(frozen=True)
class Switch:
    """One that holds a number has `bounds`."""

    name: str
    label: str
    help: str
    default: int
    value: int
    bounds: tuple[int, int] | None

    @property
    def unit(self) -> str:
        return "%" * self.name.endswith("_percent")

    def worded(self, value: int) -> str:
        return f"{value}{self.unit}" if self.bounds else "on" if value else "off"

    @property
    def shown(self) -> str:
        return self.worded(self.value)

    @property
    def usual(self) -> str:
        return self.worded(self.default)


def switches(seat: Seat) -> dict[str, Switch]:
    house, found = seat.book.house, {}
    for each in fields(house):
        about, value = each.metadata, getattr(house, each.name)
        default, bounds = getattr(type(house), each.name), _bounds(each.type)
        found[each.name] = Switch(each.name, about["label"], about["help"], default, value, bounds)
    return found


def _bounds(annotation: object) -> tuple[int, int] | None:
    if annotation is bool:
        return None
    least, most = get_args(annotation)[1].metadata
    return least.ge, most.le


@gm_only
def set_house_rule(act: ActionContext, name: str, value: int) -> None:
    switch = switches(act.seat).get(name)
    if switch is None:
        raise Refusal("This game has no such house rule.")
    if switch.bounds is None:
        value = bool(value)
    elif not switch.bounds[0] <= value <= switch.bounds[1]:
        raise Refusal("Type a whole number from {} to {}.".format(*switch.bounds), "value")
    if value == switch.value:
        return
    options = act.campaign.options
    others = {key: each for key, each in options.house_rules.items() if key != name}
    options.house_rules = others if value == switch.default else {**others, name: value}
    options.save()
    # The seat keeps its Book, and the rest of this action needs the new one.
    vars(act.seat).pop("book")
    change = f"is now {switch.worded(value)}" + f", not {switch.worded(switch.value)}" * bool(switch.bounds)
    act.say("setting", f"House rule: “{switch.label}” {change}. {switch.help}")
    if value:
        act.seat.game.after_house_rule(act, switch.label)
