"""A line of the log as plain text, for mail, push, Discord and search."""

from campaign.log.lines import Line
from rules.markdown import post_markup
from rules.markdown.post_marks import ROLL, Mark, replaced

KINDS = frozenset({"chat", "speech", "narration", "whisper"})
DELETED = "This post was deleted."


def is_post(line: Line) -> bool:
    """Whether its text is Markdown. Chat from release 0.1.0 is plain."""
    return "post" in line["data"]


def lead(hearer: str, doer: str) -> str:
    """The plain words before the Markdown of a whisper or an action."""
    return f"To {hearer}: " * bool(hearer) + f"* {doer} " * bool(doer)


def markdown_of(line: Line) -> str:
    return line["text"].removeprefix(lead(line["data"].get("hearer", ""), line["data"].get("doer", "")))


def plain_text(line: Line, named: bool = True, emphasis: bool = False) -> str:
    """With the speaker's name in front, if `named`. Pass only a line that its reader may see.

    It may hold any character, so escape it for wherever it goes.
    """
    data = line["data"]
    if not is_post(line):
        return line["text"]
    if data.get("deleted"):
        return DELETED
    fillings: list[str] = []
    results = iter(data.get("results", ()))

    def worded(mark: Mark) -> str:
        words = mark["inside"] or mark["url"] or f"[{mark['alt'] or 'Picture'}]"
        if (mark["inside"] or "").startswith(ROLL):
            words = f"[{' = '.join(filter(None, (words.removeprefix(ROLL), next(results, ''))))}]"
        fillings.append(words)
        return post_markup.slot(len(fillings) - 1)

    words = post_markup.plain(
        replaced(post_markup.without_slots(markdown_of(line)), worded), fillings, emphasis
    )
    speaker = f"{data['speaker']}: " if named and data.get("speaker") and not data.get("doer") else ""
    return speaker + lead(data.get("hearer", ""), data.get("doer", "")) + words
