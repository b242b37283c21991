"""Posting, and changing one's own posts, in the API."""

from django.http import HttpRequest
from ninja import Router
from pydantic import BaseModel, Field

from campaign.access import Seat
from campaign.api.acting import KEYED, carry_out, checked, form_fields, performed
from campaign.api.gate import member_called, seat_of
from campaign.api.shapes import Event, Id, Order, Prose, Result, Secrecy, Text
from campaign.engine.context import ActionContext
from campaign.engine.recording import untracked_reads
from campaign.engine.refusal import Refusal
from campaign.log import entries as log
from characters.access import character_to_change
from table.chat import send_line
from table.posts import editing
from table.posts.forms import PostForm
from table.posts.voices import Voice
from table.scenes import within

router = Router(tags=["Posts and the story"])
_POSTS = "/campaigns/{int:campaign_id}/posts"
_POST = f"{_POSTS}/{{int:event_number}}"


class PostOrder(Order):
    text: Prose = Field(description="As typed in the box: Markdown, `[[/r 2d6]]` and commands such as `/w`.")
    character_id: Id | None = Field(None, description="Who speaks. With no speaker it is table talk.")
    name: Text = Field("", description="For GMs: a speaker who has no sheet.")
    narrate: bool = Field(False, description="For GMs: speak as the narrator.")
    to: Text = Field("", description="A username, to whisper.")
    scene: Id | None = Field(None, description="The number of a side scene.")
    secrecy: Secrecy = Field("public", description="Of the rolls in it.")
    ask: bool = Field(False, description="For GMs: add “What do you do?”.")
    party: Id = Field(1, description="For GMs: the party that is asked, or offered the post's cues.")


class PostChangeOrder(Order):
    version: Text = Field(description="Of the post as you read it.")
    text: Prose | None = Field(None, description="Leave each `[[/r …]]` as it is.")
    secret: Prose | None = Field(None, description="For GMs: what is kept from the players.")


class OwnPost(BaseModel):
    """As you would type it."""

    text: str
    secret: str = Field(description="What a GM keeps from the players.")
    version: str = Field(description="Send it back with a change.")


@router.post(_POSTS, response=Result, openapi_extra=KEYED)
def create_post(request: HttpRequest, campaign_id: int, order: PostOrder) -> Result:
    """Post as yourself or as a character. The event's number is the post's."""

    def do(act: ActionContext) -> None:
        hearer = member_called(act.seat, order.to, "to") if order.to else None
        voice = _voice(act.seat, order)
        with within(act, order.scene):
            send_line(act, order.text, hearer, order.party, voice=voice, secrecy=order.secrecy, ask=order.ask)

    return carry_out(request, campaign_id, order, do)


@router.get(_POST, response=OwnPost)
def get_own_post(request: HttpRequest, campaign_id: int, event_number: int) -> OwnPost:
    """A post of your own, ready to edit."""
    return _source(editing.OwnPost(seat_of(request, campaign_id), event_number))


@router.patch(_POST, response=Result, openapi_extra=KEYED)
def edit_post(request: HttpRequest, campaign_id: int, event_number: int, order: PostChangeOrder) -> Result:
    """Edit a post of your own. Its dice stay. Answers with the post's event as it now stands."""

    def do(act: ActionContext) -> None:
        now = _source(editing.OwnPost(act.seat, event_number))
        if order.version != now.version:
            raise Refusal("The post has changed since that version. Read it again.", "version")
        if order.secret:
            act.seat.must_be_gm()
        new = now.model_copy(update=order.model_dump(include={"text", "secret"}, exclude_none=True))
        editing.edit(act, event_number, new.version, new.text, new.secret)

    return _as_it_stands(performed(request, campaign_id, order, do).seat, event_number)


@router.delete(_POST, response=Result, openapi_extra=KEYED)
def delete_post(request: HttpRequest, campaign_id: int, event_number: int) -> Result:
    """Delete a post of your own, for good. A mark and its dice stay."""
    done = performed(request, campaign_id, Order(), lambda act: editing.delete(act, event_number))
    return _as_it_stands(done.seat, event_number)


def _voice(seat: Seat, order: PostOrder) -> Voice:
    name = checked(PostForm(form_fields({"name": order.name}))).cleaned_data["name"]
    if sum(map(bool, (order.character_id, name, order.narrate))) > 1:
        raise Refusal("Send only one of `character_id`, `name` and `narrate`.")
    with untracked_reads():
        character = character_to_change(seat, order.character_id) if order.character_id else None
    return Voice(character, name, order.narrate)


def _source(post: editing.OwnPost) -> OwnPost:
    secret = post.source(post.aside) if post.seat.is_gm else ""
    return OwnPost(text=post.source(post.said), secret=secret, version=post.version)


def _as_it_stands(seat: Seat, number: int) -> Result:
    return Result(event=Event.of(log.entries(seat, [log.event_to_read(seat, number)])[0]))
