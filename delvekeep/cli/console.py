"""What commands print."""

import json

from delvekeep.cli.output import Output


class CommandError(Exception):
    """A failure that the user can put right, worded as a sentence for standard error."""


def show(output: Output, *, as_json: bool) -> None:
    print(json.dumps(output.data) if as_json else output.text, flush=True)
