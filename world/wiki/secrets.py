"""Revealing a passage, and hiding it again."""

from campaign.engine.context import ActionContext, gm_only
from campaign.engine.refusal import Refusal
from rules.markdown import passages
from world import access
from world.models import Page
from world.wiki import markup, revisions, withdrawal
from world.wiki.actions import save_body, say_about


@gm_only
def reveal_passage(act: ActionContext, page: Page, mark: str) -> None:
    page = access.page(act.seat, page.pk)
    found, digest = passages.find(page.body), markup.digest(page.body)
    passage = next((each for each in found if markup.mark(digest, each) == mark), None)
    if passage is None or not passage.revealable:
        raise Refusal("The page has changed since you opened it. Look at it again, then reveal the passage.")
    body = passages.opened(page.body, passage)
    # Its footnotes come into the open with it, so they are left out of the count.
    found = passages.find_with_cues(page.body)
    others = [each.text for each in found if each.start < passage.start]
    others += [each.text for each in passages.find_with_cues(passage.text)]
    others += [each.text for each in found if each.start > passage.start]
    if [each.text for each in passages.find_with_cues(body)] != others:
        raise Refusal("A stray marker in that passage would run into another one. Edit the page instead.")
    save_body(act, page, body, revealed=passage)
    withdrawal.say_revealed(act, page, passage.text)


@gm_only
def hide_again(act: ActionContext, page: Page, version: int) -> None:
    """`version` is the id of the revision that revealed it."""
    page = access.page(act.seat, page.pk)
    reveal = next((each for each in revisions.reveals(page) if each.version == version), None)
    if reveal is None:
        raise Refusal("Those words have been changed or hidden since. Edit the page to hide what is left.")
    save_body(act, page, passages.hidden(page.body, reveal.start, reveal.end))
    say_about(act, page, f"A passage of “{page}” is secret again.", access.kept_from_players(page))
