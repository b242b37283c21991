"""What the GM has asked for. It is kept on the campaign, outside undo, so that no rewind flips a switch."""

from dataclasses import asdict, dataclass, field

from campaign.models import Campaign
from plumbing.prepared import update_row

# Live pages and sources of waits know a change by this.
TOPIC = "deadlines"
TOPICS = (TOPIC, "campaign")
MOST_HOURS = 60 * 24


@dataclass
class Pace:
    # How long players have. 0 is as long as they like.
    hours: int = 0
    self_running: bool = False
    # Whether standing orders are obeyed, and defaults are taken for those who are away.
    orders: bool = False
    # Where a fight differs, by its id as text.
    fight_hours: dict[str, int] = field(default_factory=dict)
    fight_running: dict[str, bool] = field(default_factory=dict)

    def hours_in(self, fight_id: int | None) -> int:
        return self.fight_hours.get(str(fight_id), self.hours)

    def runs_itself(self, fight_id: int) -> bool:
        return self.fight_running.get(str(fight_id), self.self_running)

    @property
    def any_runs_itself(self) -> bool:
        return self.self_running or any(self.fight_running.values())

    def store(self, campaign: Campaign) -> None:
        campaign.pace = {name: value for name, value in asdict(self).items() if value}
        update_row(Campaign, campaign.pk, {"pace": campaign.pace})


def pace_of(campaign: Campaign) -> Pace:
    return Pace(**campaign.pace)


def hours_in_words(hours: int) -> str:
    count, unit = (hours, "hour") if hours % 24 else (hours // 24, "day")
    return f"{count} {unit}{'s' * (count != 1)}"
