"""Pages by kind and tag, counted and sifted by the database."""

from django.db import connection
from django.db.models import BooleanField, Count, QuerySet
from django.db.models.expressions import RawSQL

from campaign.access import Seat
from world import access
from world.models import Page


def matching(seat: Seat, kind: str, tag: str) -> QuerySet[Page]:
    pages = access.pages(seat).filter(kind=kind) if kind else access.pages(seat)
    tagged = f"EXISTS (SELECT 1 FROM {_each('world_page.tags')} WHERE tag.value = %s)"
    return pages.filter(RawSQL(tagged, [tag.replace("\0", "")], BooleanField())) if tag else pages


def kinds(seat: Seat) -> dict[str, int]:
    return dict(access.pages(seat).order_by().values_list("kind").annotate(Count("pk")))


def tags(seat: Seat, most: int) -> list[tuple[str, int]]:
    """The commonest first, with the number of pages that have each."""
    pages, values = access.pages(seat).values("tags").query.sql_with_params()
    sql = (
        f"SELECT tag.value, COUNT(*) FROM ({pages}) page, {_each('page.tags')} GROUP BY 1 ORDER BY 2 DESC, 1"
    )
    with connection.cursor() as cursor:
        cursor.execute(f"{sql} LIMIT %s", [*values, most])
        return list(cursor.fetchall())


def _each(column: str) -> str:
    if connection.vendor == "postgresql":
        return f"jsonb_array_elements_text({column}) AS tag(value)"
    return f"json_each({column}) AS tag"
