"""The wiki's nesting as one person may know it.

A page inside a hidden one counts as inside the nearest that they read. Ranks and counts are of readable
pages alone. The database does the walking, so that only the rows which are shown are read.
"""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db import connection
from django.db.models.expressions import RawSQL

from campaign.access import Seat
from world import access
from world.models import Page

# What stands for the page above, at the top of the tree.
TOP = 0
PART = 30
# So few are shown at once, and not behind “Show more”.
SPARE = 5
DEEPEST = 12


class Twig(NamedTuple):
    """A page, which is number `rank`, from 0, of the `among` pages inside `above`."""

    id: int
    above: int
    rank: int
    among: int
    title: str
    kind: str
    audience: str


def twigs(
    seat: Seat,
    parts: Collection[tuple[int, int]],
    around: Sequence[int] = (),
    size: int = PART,
    spare: int = 0,
) -> list[Twig]:
    """Each of the `parts`, which are a page's id and a number from 0, of what is inside that page.

    `around` is a path of ids, outermost first, and adds the part of each that holds the next. A last part of
    up to `spare` pages comes with the one before it.
    """
    inside, values = _inside(seat, {*(above for above, _ in parts), *around[:-1]})
    wanted = ", ".join(["(%s, %s)"] * (len(parts) + 1))
    sql = f"""{inside}, ranked AS (
        SELECT above, id, COUNT(*) OVER (PARTITION BY above) AS among,
            ROW_NUMBER() OVER (PARTITION BY above ORDER BY COALESCE(words.sort_key, ''), id) - 1 AS place
        FROM inside LEFT JOIN world_pagewords words ON words.page_id = id
    ), wanted(above, part) AS (
        VALUES {wanted} UNION SELECT above, place / {size} FROM ranked WHERE id IN ({_marks([TOP, *around])})
    )
    SELECT ranked.id, ranked.above, place, among, title, kind, audience
    FROM ranked JOIN world_page page ON page.id = ranked.id
    WHERE (ranked.above, place / {size}) IN (SELECT above, part FROM wanted)
        OR (among - place / {size} * {size} <= {spare}
            AND (ranked.above, place / {size} - 1) IN (SELECT above, part FROM wanted))
    ORDER BY ranked.above, place"""
    values += [TOP, -1, *(number for part in parts for number in part), TOP, *around]
    return [Twig(*row) for row in _rows(sql, values)]


def counts(seat: Seat, ids: Collection[int]) -> dict[int, int]:
    """How many pages are directly inside each that has any."""
    inside, values = _inside(seat, ids)
    return dict(_rows(f"{inside} SELECT above, COUNT(*) FROM inside GROUP BY above", values))


def trail(seat: Seat, page_id: int) -> list[Page]:
    """The pages above it, outermost first: the nearest `DEEPEST`, and one more if there are more."""
    reads, values = _reads(seat, "up.id")
    sql = f"""WITH RECURSIVE up(id, steps, seen) AS (
        SELECT parent_id, 1, 0 FROM world_page WHERE id = %s
        UNION ALL SELECT page.parent_id, steps + 1, seen + CASE WHEN {reads} THEN 1 ELSE 0 END
        FROM up JOIN world_page page ON page.id = up.id WHERE seen <= {DEEPEST} AND steps < 100000
    )
    SELECT page.id, campaign_id, title FROM up JOIN world_page page ON page.id = up.id
    WHERE seen <= {DEEPEST} AND {reads} ORDER BY steps DESC"""
    rows = _rows(sql, [page_id, *values, *values])
    return [Page(pk=pk, campaign_id=campaign_id, title=title) for pk, campaign_id, title in rows]


def _inside(seat: Seat, ids: Collection[int]) -> tuple[str, list[Any]]:
    """Begins a query with the table `inside(above, id)`. Nothing is inside a page that they may not read."""
    reads, values = _reads(seat, "down.id")
    known = access.pages(seat).filter(pk__in=[TOP, *ids]).values("pk")
    known_sql, known_values = known.query.sql_with_params()
    tops = "parent_id IS NULL AND campaign_id = %s AND NOT deleted" if TOP in ids else "id = -%s"
    sql = f"""WITH RECURSIVE down(above, id) AS (
        SELECT COALESCE(parent_id, {TOP}), id FROM world_page WHERE parent_id IN ({known_sql}) OR ({tops})
        UNION ALL SELECT above, page.id FROM down JOIN world_page page ON page.parent_id = down.id
        WHERE NOT {reads}
    ), inside AS (SELECT above, id FROM down WHERE {reads})"""
    return sql, [*known_values, seat.campaign.pk, *values, *values]


def _reads(seat: Seat, column: str) -> tuple[str, Sequence[Any]]:
    sql, values = access.pages(seat).filter(pk=RawSQL(column, [])).values("pk").query.sql_with_params()
    return f"EXISTS ({sql})", values


def _marks(values: Collection[object]) -> str:
    return ", ".join(["%s"] * len(values))


def _rows(sql: str, values: Sequence[Any]) -> list[Any]:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())
