"""Story and its side scenes, in the API."""

import html
from datetime import datetime
from typing import Literal

from django.http import HttpRequest
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from ninja import Query, Router
from pydantic import BaseModel, Field

from campaign import scenes
from campaign.api.gate import seat_of
from campaign.api.shapes import Id, Paging
from campaign.engine.refusal import Refusal
from campaign.log.lines import Line
from table.posts.plain import is_post, markdown_of, plain_text
from table.story import beats
from table.story.paging import Thread

router = Router(tags=["Posts and the story"])


class StoryPaging(BaseModel):
    before: Id | None = Field(None, description="The last 40 below this number.")
    after: int | None = Field(None, ge=0, le=2**53 - 1, description="The first 40 above this number.")
    scene: Id | None = Field(None, description="Only this side scene.")
    talk: bool = Field(True, description="With table talk.")


class StoryLine(BaseModel):
    kind: str
    text: str = Field(description="Plain text. Escape it for wherever you show it.")
    markdown: str | None = Field(None, description="Only for a post.")
    speaker: str = ""
    total: int | None = Field(None, description="Of a roll.")
    scene: int | None = None
    edited: bool = False
    deleted: bool = False


class Beat(BaseModel):
    number: int = Field(description="Of its latest event.")
    kind: Literal["post", "talk", "round", "place", "turn", "outcome"]
    who: str
    at: datetime
    game_time: int = Field(description="In seconds.")
    lines: list[StoryLine]
    details: list[StoryLine] = Field(description="What opens under a round.")


class StoryPage(BaseModel):
    items: list[Beat] = Field(description="Oldest first.")
    before: int | None = Field(description="Send this for what came earlier. Null at the start.")
    after: int = Field(description="Send this for what follows, now or later.")
    more: bool = Field(description="Whether anything follows already.")


class Scene(BaseModel):
    number: int
    title: str
    closed: bool
    shown: bool = Field(description="Whether everyone may read it.")


class ScenePage(BaseModel):
    items: list[Scene] = Field(description="Newest first.")
    count: int


@router.get("/campaigns/{int:campaign_id}/story", response=StoryPage)
def read_story(request: HttpRequest, campaign_id: int, paging: Query[StoryPaging]) -> StoryPage:
    """Posts, places and outcomes as you may read them. With no number, the latest 40."""
    seat = seat_of(request, campaign_id)
    thread = Thread(seat, scenes.scene(seat, paging.scene).number if paging.scene else 0, paging.talk)
    if paging.after is None:
        stretch = thread.ending_before(paging.before or seat.campaign.last_event + 1)
    elif paging.before is None:
        stretch = thread.starting_at(paging.after + 1)
    else:
        raise Refusal("Send `before` or `after`, but not both.", "after")
    return StoryPage(
        items=[_beat(each) for each in beats.beats(thread, stretch.numbers)],
        before=stretch.first if stretch.earlier else None,
        after=max(stretch.numbers, default=paging.after or 0),
        more=stretch.later,
    )


@router.get("/campaigns/{int:campaign_id}/scenes", response=ScenePage)
def list_scenes(request: HttpRequest, campaign_id: int, paging: Query[Paging]) -> ScenePage:
    """The side scenes that you know of."""
    known = scenes.known(seat_of(request, campaign_id))
    items = [Scene.model_validate(each, from_attributes=True) for each in known[paging.part]]
    return ScenePage(items=items, count=len(known))


def _beat(beat: beats.Beat) -> Beat:
    parts = [beat.headline, *beat.parts] if beat.headline else beat.parts
    return Beat.model_validate(
        vars(beat) | {"lines": list(map(_line, parts)), "details": list(map(_line, beat.inside))}
    )


def _line(line: Line | SafeString) -> StoryLine:
    if isinstance(line, str):
        return StoryLine(kind="place", text=html.unescape(strip_tags(line)).strip())
    data = line["data"]
    return StoryLine(
        kind=line["kind"],
        text=plain_text(line, named=False),
        markdown=markdown_of(line) if is_post(line) and not data.get("deleted") else None,
        speaker=data.get("speaker", ""),
        total=line["total"],
        scene=data.get("scene"),
        edited=data.get("edited", False),
        deleted=data.get("deleted", False),
    )
