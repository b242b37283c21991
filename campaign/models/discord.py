from django.conf import settings
from django.db import models


class DiscordApplication(models.Model):
    """The site's one application. `bot_token` is a credential: never show, log or export it."""

    application_id = models.CharField(max_length=20)
    # In hexadecimal. It checks the signature of each request.
    public_key = models.CharField(max_length=64)
    bot_token = models.CharField(max_length=200)

    def __str__(self) -> str:
        return "The site's Discord application"


class DiscordLink(models.Model):
    """Who someone is on Discord, or the digest of the code with which they are about to prove it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    discord_id = models.CharField(max_length=20, blank=True)
    discord_name = models.CharField(max_length=80, blank=True)
    wants_mentions = models.BooleanField(default=False)
    code = models.CharField(max_length=64, blank=True, db_index=True)
    code_until = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["discord_id"], condition=~models.Q(discord_id=""), name="discord_account_once"
            )
        ]

    def __str__(self) -> str:
        return self.discord_name
