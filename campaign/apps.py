from typing import Any

from django.apps import AppConfig
from django.db.models import F
from django.db.models.signals import post_migrate


def end_undo(sender: AppConfig, apps: Any = None, plan: Any = None, using: str = "default", **_: Any) -> None:
    """Row images describe the tables as they were, so any migration ends undo for earlier Events."""
    if plan and "campaign" in apps.all_models.get("campaign", ()):
        apps.get_model("campaign", "Campaign").objects.using(using).update(undo_floor=F("last_event"))


class CampaignConfig(AppConfig):
    name = "campaign"

    def ready(self) -> None:
        post_migrate.connect(end_undo, sender=self)
