"""Between the time on someone's wall and the moment that it means."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from django.utils.dateformat import format as format_date

from campaign.engine.refusal import Refusal


def moment(local: datetime, zone: str, field: str = "") -> datetime:
    """Refuses a time that a change of the clocks skips or repeats."""
    first, second = (local.replace(tzinfo=ZoneInfo(zone), fold=fold).astimezone(UTC) for fold in (0, 1))
    if first == second:
        return first
    fault = "does not exist" if first > second else "happens twice"
    change = "forward" if first > second else "back"
    raise Refusal(
        f"{local:%H:%M} on {local.day} {local:%B %Y} {fault} in {zone_name(zone)}, "
        f"because the clocks go {change}. Choose another time.",
        field,
    )


def wall_time(at: datetime, zone: str) -> datetime:
    return at.astimezone(ZoneInfo(zone)).replace(tzinfo=None)


def zone_name(zone: str) -> str:
    return zone.replace("_", " ")


def written(at: datetime, zone: str) -> str:
    return f"{format_date(at.astimezone(ZoneInfo(zone)), 'D j M Y, H:i')} ({zone_name(zone)})"
