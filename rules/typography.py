"""The many ways in which people, keyboards and word processors write numbers and signs."""

import unicodedata

ONE_TO_NINE = "one two three four five six seven eight nine"

_FULL_WIDTH = {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
_SIGNS = {"+": "➕﹢", "-": "−–‐‑‒﹣➖", "*": "×✕✖⨯∗", "/": "÷∕⁄➗", "≥": "⩾≧"}
_PLAIN = _FULL_WIDTH | {other: sign for sign, others in _SIGNS.items() for other in others}


def narrow(text: str) -> str:
    """With full-width letters, digits and punctuation as their ASCII forms."""
    return "".join(_FULL_WIDTH.get(char, char) for char in text)


def plain(text: str) -> tuple[str, list[int]]:
    """The text with ASCII signs, single spaces and no unseen marks, and where each character came from."""
    chars: list[str] = []
    places: list[int] = []
    for place, char in enumerate(text):
        unseen = unicodedata.category(char) == "Cf" or char == "\ufe0f"
        if not unseen and not (char.isspace() and chars[-1:] in ([], [" "])):
            chars.append(" " if char.isspace() else _PLAIN.get(char, char))
            places.append(place)
    return "".join(chars).rstrip(), places
