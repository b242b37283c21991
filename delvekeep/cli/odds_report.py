"""What `adventure odds` prints."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict

from delvekeep.cli.console import Output, printable
from rules.adventures.odds import Odds
from rules.adventures.values import Adventure, Place

_BAR = 30
_LONGEST_NAME = 36
_MOST_LISTED = 12


def report(adventure: Adventure, start: Place, game: str, odds: Odds) -> Output:
    def named(shares: Mapping[int, float]) -> dict[str, float]:
        return {adventure.link_to(adventure.by_number[number]): share for number, share in shares.items()}

    data = {
        "title": adventure.title,
        "game": game,
        "start": start.name,
        "asked": odds.asked,
        "runs": odds.runs,
        "endings": dict(odds.endings),
        "deaths": named(odds.deaths),
        "stuck_at": named(odds.stuck),
        "unfinished_at": named(odds.unfinished),
        "visits": named({place.number: odds.visits.get(place.number, 0.0) for place in adventure.places}),
        "characters": [{"name": name, "gets_out": share} for name, share in odds.got_out],
        "moves": odds.moves,
        "skipped": list(map(asdict, odds.skipped)),
    }
    return Output(printable(_lines(adventure, start, odds)), data)


def _lines(adventure: Adventure, start: Place, odds: Odds) -> list[str]:
    def places(shares: Mapping[int, float]) -> list[tuple[str, float]]:
        rows = [(adventure.by_number[number].heading, share) for number, share in shares.items()]
        rest = rows[_MOST_LISTED:]
        return [*rows[:_MOST_LISTED], (f"{len(rest)} more", sum(it for _, it in rest))] if rest[1:] else rows

    charts = {
        "Endings": list(odds.endings.items()),
        "Who lives to an ending": list(odds.got_out) if odds.got_out[1:] else [],
        "Where they die": places(odds.deaths),
        "Where they are stuck": places(odds.stuck),
        "Where unfinished runs stop": places(odds.unfinished),
    }
    width = min(max(len(name) for rows in charts.values() for name, _ in rows), _LONGEST_NAME)
    lines = [
        adventure.title,
        f"{odds.runs:,} run{'s' * (odds.runs > 1)} from {start.name}, of {odds.moves:.1f} moves on average.",
        "Each takes any open exit, pays if it can and fights in plain melee. None rests, searches or casts.",
    ]
    for heading, rows in charts.items():
        lines += ["", heading, *_bars(rows, width)] if rows else []
    if unseen := [it.heading for it in adventure.places if it.number not in odds.visits]:
        more = [f"and {len(unseen) - _MOST_LISTED:,} more"] * (len(unseen) > _MOST_LISTED)
        lines += ["", "No run came to", *(f"  {each}" for each in (*unseen[:_MOST_LISTED], *more))]
    if odds.skipped:
        found = (" ".join(filter(None, (f"{it.where}:", it.what, it.cause))) for it in odds.skipped)
        lines += [
            "",
            "These cues and tables cannot be done, and are left out",
            *(f"  {each}" for each in found),
        ]
    if odds.cut_short:
        lines += ["", f"These runs are long, so {odds.runs:,} were played, not {odds.asked:,}."]
    return lines


def _bars(rows: Iterable[tuple[str, float]], width: int) -> Iterable[str]:
    for name, share in rows:
        figure = "<0.1%" if 0 < share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"
        yield f"  {name:<{width}}  {figure:>6}  {'#' * max(round(share * _BAR), share > 0)}".rstrip()
