"""Make a new campaign from an archive, or nothing at all."""

from io import BytesIO
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, models, transaction
from PIL import Image

from accounts.models import User
from campaign import access, homebrew, marks, pictures
from campaign.games import TNT
from campaign.models import Campaign, Event, Membership, Options, Role
from campaign.recording import recording
from characters.access import everyone
from characters.figures import figures
from rules.errors import RuleError
from table.archive.checking import checked
from table.archive.container import BadArchive, Container
from table.archive.references import KEEPER, NOTHING, Numbering
from table.archive.tables import Row, columns, model_of, picture_names
from table.search import reindex
from world.actions.pages import index_links
from world.models.pages import Page
from world.pictures import LIMITS

_BATCH = 500
# These columns refer to their own table, so they are written again once all its rows have ids.
_SELF_REFERRING = {"pages": ("parent_id", "body"), "combatants": ("declaration", "carried")}
_MISSHAPEN = (TypeError, ValueError, LookupError, AttributeError, ArithmeticError, RuleError)


def import_campaign(owner: User, source: IO[bytes]) -> Campaign:
    """Raises `BadArchive` with the cause, and then leaves no row and no file behind."""
    archive = Container(source)
    head, tables = checked(archive.content())
    names = sorted(picture_names(tables))
    for name in names:
        _check_picture(name, archive.picture(name))
    with transaction.atomic():
        campaign = Campaign.objects.create(**head, undo_floor=head["last_event"])
        Membership.objects.create(campaign=campaign, user=owner, role=Role.OWNER)
        _fill(campaign, owner, tables)
        _derive(campaign, owner)
        try:
            for name in names:
                pictures.keep(campaign.pk, archive.picture(name), "archive")
        except BaseException:
            pictures.remove_all(campaign.pk)
            raise
    return campaign


def _check_picture(name: str, data: bytes) -> None:
    """It is decoded as an upload is, but kept as it came, so that moving a campaign never blurs it."""
    try:
        pictures.reencoded(data, pictures.Limits(LIMITS.megabytes, LIMITS.megapixels, side=16))
    except ValidationError as error:
        raise BadArchive(f"The picture {name[:12]} is refused. {error.messages[0]}") from error
    with Image.open(BytesIO(data)) as picture:
        if picture.format != "WEBP" or max(picture.size) > LIMITS.side or {"exif", "xmp"} & set(picture.info):
            raise BadArchive(
                f"The picture {name[:12]} must be WebP without metadata, up to {LIMITS.side:,} pixels a side."
            )


def _fill(campaign: Campaign, owner: User, tables: dict[str, list[Row]]) -> None:
    numbering = Numbering(NOTHING, campaign.pk)
    numbering.ids["people"] = {KEEPER: owner.pk}
    # These rows are there from the start, so no Event could undo them.
    with recording(campaign.pk) as recorder, recorder.write():
        for table, rows in tables.items():
            try:
                _insert(campaign, numbering, table, rows)
            except (IntegrityError, DataError) as error:
                raise BadArchive(f"The rows of {table} clash, or hold a value out of range.") from error
            except _MISSHAPEN as error:
                raise BadArchive(f"A row of {table} holds a value of the wrong type.") from error


def _insert(campaign: Campaign, numbering: Numbering, table: str, rows: list[Row]) -> None:
    model, fields = model_of(table), columns(table)
    fixed = {"campaign": campaign} | ({"undoable": False} if model is Event else {})

    def build(row: Row) -> Any:
        new = numbering.renumbered(table, row)
        return model(**fixed, **{field.attname: new[field.name] for field in fields})

    made: list[Any] = models.QuerySet(model).bulk_create(map(build, rows), _BATCH)
    numbering.ids[table] = {row["id"]: each.pk for row, each in zip(rows, made, strict=True)}
    if table in _SELF_REFERRING:
        for row, each in zip(rows, made, strict=True):
            again = build(row)
            changes = {name: getattr(again, name) for name in _SELF_REFERRING[table]}
            models.QuerySet(model).filter(pk=each.pk).update(**changes)


def _derive(campaign: Campaign, owner: User) -> None:
    try:
        with recording(campaign.pk):
            options = Options.objects.get(campaign=campaign)
            # The edition keys a cache that campaigns share, so it is never taken on trust.
            options.edition, _ = homebrew.load(campaign.pk)
            options.save()
        seat = access.seat_at(owner, campaign.pk)
        if seat.game.key == TNT.key:
            for figure in figures(seat, list(everyone(seat))):
                _ = figure.view
    except _MISSHAPEN as error:
        raise BadArchive(
            "Its homebrew, house rules or characters hold a value that the rules refuse."
        ) from error
    marks.mark(campaign, Event.objects.filter(campaign=campaign).iterator(_BATCH))
    for page in Page.objects.filter(campaign=campaign):
        index_links(page)
    reindex(campaign)
