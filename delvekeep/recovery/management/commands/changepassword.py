import getpass
from typing import Any

from django.contrib.auth.management.commands import changepassword

from accounts.models import User
from delvekeep.recovery.forms import end_credentials


class Command(changepassword.Command):
    """Django's own command asks for no old password, so it recovers an account as a reset link does."""

    def handle(self, *args: Any, **options: Any) -> Any:
        said = super().handle(*args, **options)
        end_credentials(User.objects.get(username=options["username"] or getpass.getuser()))
        return said
