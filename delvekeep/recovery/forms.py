"""Recovering an account: a new password, set by someone who did not give the old one."""

from django.db import transaction

from accounts.forms import PasswordResetForm
from accounts.models import ApiToken, User
from campaign.models import DiscordLink
from world.models import CalendarFeed


def end_credentials(user: User) -> None:
    """Whoever had the account may have made these. Sign-ins and reset links end with the old password."""
    ApiToken.objects.filter(user=user).delete()
    DiscordLink.objects.filter(user=user).delete()
    CalendarFeed.objects.filter(member__user=user).delete()


class RecoveryForm(PasswordResetForm):
    @transaction.atomic
    def save(self) -> None:
        super().save()
        end_credentials(self.user)
