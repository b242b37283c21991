"""How a notice quotes a post, and says where something was said."""

from django.conf import settings
from django.utils.module_loading import import_string

from campaign.log.lines import Line
from campaign.models import Event, Membership
from campaign.scenes import standing_in

LONGEST_POST, MOST_ROWS = 400, 12


def quoted(event: Event, line: Line, reader: Membership) -> str:
    """With its line breaks."""
    data, who, as_text = line["data"], one_line(event.who), import_string(settings.POST_AS_TEXT)
    if "hearer" in data:
        speaker = f"{data['speaker']} ({who})" if data.get("speaker") else who
        if line["kind"] == "roll":
            result = ", ".join(filter(None, (str(line["total"]), line["outcome"])))
            return one_line(f"{speaker} whispers a roll to {data['hearer']}: {line['text']} = {result}")
        words = as_text(line, named=False).removeprefix(f"To {data['hearer']}: ")
        return one_line(f"{speaker} whispers to {data['hearer']}:") + f" {_cut(words)}"
    words, mentions = _cut(as_text(line)), reader.user_id in data.get("mentioned", ())
    if line["kind"] == "whisper":
        return f"{who} notes in secret: {words}" if data.get("aside") else f"{who} whispers. {words}"
    if line["kind"] == "narration":
        words = f"Narrator: {words}"
    elif not (data.get("speaker") or data.get("doer")):
        return f"{who}{' mentioned you' * mentions}: {words}"
    return f"{who} mentioned you. {words}" if mentions else words


def _cut(text: str) -> str:
    rows = [one_line(row) for row in text.strip().splitlines()]
    kept = "\n".join(rows[:MOST_ROWS])
    return kept[: LONGEST_POST - 1].rstrip() + "…" if rows[MOST_ROWS:] or len(kept) > LONGEST_POST else kept


def scene_of(lines: list[Line], member: Membership) -> str:
    """The title of the side scene in which all of them were said, if this member knows of it."""
    if len({line["data"].get("scene") for line in lines}) != 1:
        return ""
    data = lines[0]["data"]
    known = member.is_gm or standing_in(member, data.get("scene", 0))
    return one_line(data.get("scene_title", "")) if known else ""


def placed(text: str, scene: str) -> str:
    return f"Side scene “{scene}” · {text}" if scene else text


def is_whispered(line: Line) -> bool:
    """It is kept from the rest by more than a side scene."""
    return not (line["to"]["others"] or line["data"].get("narrowed"))


def asks_in_a_whisper(event: Event) -> bool:
    return any(line["kind"] == "question" and is_whispered(line) for line in event.lines)


def one_line(text: str) -> str:
    """So that nobody's words can pass for a line of the site's own."""
    return " ".join(text.split())
