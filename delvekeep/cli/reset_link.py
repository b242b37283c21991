import argparse

from accounts.actions import reset_path
from accounts.models import User
from delvekeep.cli.address import site_url
from delvekeep.cli.console import CommandError, Output


def account_named(username: str) -> User:
    try:
        return User.objects.get_by_natural_key(username)
    except (User.DoesNotExist, UnicodeError):
        raise CommandError(f"No account is named {username!r}.") from None


def run(args: argparse.Namespace) -> Output:
    user = account_named(args.username)
    link = site_url() + reset_path(user)
    text = f"Give this link to {user.username}. It works once, within three days:\n  {link}"
    return Output(text, {"username": user.username, "link": link})
