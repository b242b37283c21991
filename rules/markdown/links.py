"""How a `[[link]]` is written, in a page and in an adventure."""

import re

LINK = re.compile(r"\[\[(?P<to>[^\[\]|\n]{1,400}?)(?:\\?\|(?P<label>[^\[\]\n]{0,300}))?\]\]")
