"""What a field is sent: odd values by its kind, and plain ones with which to make a form valid."""

from io import BytesIO

from django import forms
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.pictures import PictureField
from rules.tnt.homebrew_sheets import EXAMPLES
from tests.cast import SAMPLES

LEFT_OUT = None
# UTF-8 cannot carry this, so a request that holds it is sent in a charset that can.
SURROGATE = "a\ud800"
EMPTY, NUL, HUGE = ["", LEFT_OUT], "a\0b", "9" * 20
NUMBERS = ["-1", "0", str(2**31), HUGE, "9" * 5000, "NaN", "1e999", "²", "٣"]
TEXTS = ["x" * 70_000, "<b>'\"%s{0}\\\r\n\u202e[[", "ﷺİß🎲"]
PLAIN = ["1", "Hello", "2d6", "3 hours", "2099-01-01T19:00", "2099-01-01", "2 orcs 20", "10", "a@b.test"]


class Upload(tuple):
    """A name and its bytes, which can be sent again and again."""

    def opened(self):
        return SimpleUploadedFile(*self)


def odd_values(field, usual, foreign_id, random):
    """Those that might get past a field of this kind, and by lot one of the rest.

    `field` is None if the view reads the value without a form. It then gets them all.
    """
    everything = [*EMPTY, NUL, SURROGATE, *NUMBERS, *TEXTS, foreign_id]
    if field is None:
        return everything
    if isinstance(field, forms.FileField):
        name, data = usual if isinstance(usual, Upload) else plain_values(field)[0]
        files = [(name, b""), (name, b"\0"), (name, data[: len(data) // 2]), ("ﷺ" * 300, data)]
        return [LEFT_OUT, "text", *map(Upload, files)]
    if isinstance(field, forms.BooleanField):
        return [LEFT_OUT if usual else random.choice(everything[2:])]
    likely = _likely(field, usual, foreign_id) + [""] * bool(usual)
    return [*likely, random.choice([each for each in everything if each not in likely])]


def _likely(field, usual, foreign_id):
    if isinstance(field, forms.ChoiceField):
        twice = [[usual, usual]] if usual and isinstance(field, forms.MultipleChoiceField) else []
        return [foreign_id] * str(usual).isdigit() + twice
    if isinstance(field, forms.IntegerField):
        least, most = field.min_value, field.max_value
        return [str(-1 if least is None else least), *([HUGE, foreign_id] if most is None else [str(most)])]
    if isinstance(field, forms.DateField | forms.DateTimeField):
        return ["0001-01-01", "9999-12-31", "0001-01-01T00:00+14:00", "9999-12-31T23:59"]
    # This letter grows threefold when it is normalised or its case is folded.
    longest = "ﬃ" * (getattr(field, "max_length", None) or 70_000)
    return [NUL, longest, _swollen(usual) if isinstance(usual, str) else HUGE]


def _swollen(text):
    """Text that has a grammar, such as `2 orcs 20`, with its last number made huge."""
    digits = [place for place, letter in enumerate(text) if letter.isdigit()]
    return text[: digits[-1]] + "9" * 11 + text[digits[-1] + 1 :] if digits else HUGE


def plain_values(field):
    if isinstance(field, PictureField):
        out = BytesIO()
        Image.new("RGB", (8, 8), "teal").save(out, "PNG")
        return [Upload(("teal.png", out.getvalue()))]
    if isinstance(field, forms.FileField):
        files = ("aldric.json", (SAMPLES / "aldric.json").read_bytes()), ("a.csv", EXAMPLES["gear"].encode())
        return list(map(Upload, files))
    if isinstance(field, forms.BooleanField):
        return ["on", LEFT_OUT]
    if isinstance(field, forms.ChoiceField):
        groups = [
            label if isinstance(label, list | tuple) else [(key, label)] for key, label in field.choices
        ]
        return [str(key) for group in groups for key, _ in group if key != ""] or [LEFT_OUT]
    if isinstance(field, forms.IntegerField):
        return [str(max(field.min_value or 0, each)) for each in (1, 2, 10)]
    return PLAIN
