"""Ways to spoil a valid sample. Each returns the mutant, and a few words on what was done."""

import csv
import io
import json
from collections import defaultdict
from copy import deepcopy

NUMBERS = [0, -1, 1, 7, 1000, 10**6, 2**31 - 1, 2**31, -(2**31), 2**63 - 1, 10**30, 0.5, 1e308]
NUMBERS += [float("nan"), float("inf")]
TEXTS = ["", " ", "x", "a\0b", "\ud800", "٣", "²", "-1", "NaN", "9" * 5000, "x" * 70_000, "ﬃ" * 60]
TEXTS += ["../..", "a/b", "<b>'\"%s{0}\\\r\n\u202e[[", "0001-01-01T00:00:00+14:00", "1e999", "999999999"]
SHAPES = [
    None,
    True,
    [],
    {},
    [None],
    [[]],
    ["x"],
    [1],
    {"x": None},
    {"1": 1},
    json.loads("[" * 60 + "]" * 60),
]
SCRAPS = [
    b"\0",
    b"\xff\xfe",
    b"\xed\xa0\x80",
    b'"',
    b"\r",
    b"," * 3000,
    b"[" * 5000,
    b"9" * 5000,
    b"\xff" * 4,
]
DICE = ["d", "D", "kh", "dl", "!", ">=", "crit", "save", "d66", "%", "+", "-", "−", " ", "#", "(", "*", "\0"]
DICE += [
    "0",
    "1",
    "6",
    "99",
    "100",
    "1000",
    "9" * 12,
    "9" * 190,
    "٣",
    "²",
    "½",
    "１",
    "\ud800",
    "\n",
    "İ",
    "ſ",
]


def of_bytes(random, data):
    start = random.randrange(len(data))
    end = start + random.choice([1, 1, 2, 4, 40, 400])
    how, middle = random.choice(
        [
            ("cut", b""),
            ("repeated", data[start:end] * random.choice([2, 300])),
            ("scrambled", random.randbytes(end - start)),
            ("flipped", bytes([data[start] ^ 1 << random.randrange(8)]) + data[start + 1 : end]),
            ("replaced", random.choice(SCRAPS)),
            ("cut short", None),
        ]
    )
    return data[:start] + (b"" if middle is None else middle + data[end:]), f"bytes {start}-{end} {how}"


def of_json(random, value):
    """Each kind of place is as likely as another, however long the lists that hold it."""
    holder, kinds = [deepcopy(value)], defaultdict(list)
    for parent, key, path in _places(holder, ""):
        kinds[path].append((parent, key))
    path = random.choice(list(kinds))
    parent, key = random.choice(kinds[path])
    old, luck = parent[key], random.random()
    if luck < 0.1 and parent is not holder:
        del parent[key]
        return holder[0], f"{path} removed"
    if luck < 0.2 and isinstance(parent, dict):
        parent[name := random.choice(TEXTS)] = parent.pop(key)
        return holder[0], f"{path} renamed {name!a:.30}"
    alike = {int: NUMBERS, str: TEXTS, bool: [not old]}.get(type(old), SHAPES)
    if isinstance(old, list) and old:
        alike = [*alike, old * 2, old[:1] * 300]
    parent[key] = random.choice(alike if luck < 0.75 else NUMBERS + TEXTS + SHAPES)
    return holder[0], f"{path} = {parent[key]!a:.30}"


def _places(parent, path):
    for key, child in parent.items() if isinstance(parent, dict) else enumerate(parent):
        here = f"{path}.{key}" if isinstance(parent, dict) else f"{path}*"
        yield parent, key, here
        if isinstance(child, dict | list):
            yield from _places(child, here)


def of_json_file(random, data):
    if random.random() < 0.25:
        return of_bytes(random, data)
    value, how = of_json(random, json.loads(data))
    return json.dumps(value).encode(), how


def of_csv(random, data):
    if random.random() < 0.35:
        return of_bytes(random, data.decode().encode(random.choice(["utf-8", "utf-16", "cp1252"])))
    rows, out = list(csv.reader(io.StringIO(data.decode()))), io.StringIO()
    row, column = random.choice(rows), random.randrange(len(rows[0]))
    heading, row[column] = rows[0][column], str(random.choice(NUMBERS + TEXTS))
    csv.writer(out, delimiter=random.choice(",;\t")).writerows(rows)
    return out.getvalue().encode(errors="surrogatepass"), f"{heading} = {row[column]!a:.30}"


def of_dice(random, text):
    for _ in range(random.randint(1, 3)):
        start = random.randrange(len(text) + 1)
        text = text[:start] + random.choice(DICE) + text[start + random.randrange(3) :]
    return text, ascii(text)
