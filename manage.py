#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line
from django.db.backends.signals import connection_created

from delvekeep.backup import schema


def refuse_newer(**_: object) -> None:
    """At the first connection, so that a command which needs no database does not open one."""
    connection_created.disconnect(refuse_newer)
    try:
        schema.refuse_newer(schema.applied(), "This site's database")
    except schema.BackupError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "delvekeep.settings")
    connection_created.connect(refuse_newer)
    execute_from_command_line(sys.argv)
