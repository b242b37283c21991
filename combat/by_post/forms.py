from django import forms

from campaign.deadlines.forms import OrdersForm
from campaign.deadlines.rules import Orders
from campaign.forms import WholeField

REPEAT = "repeat"
_IN_A_FIGHT = {
    REPEAT: "Repeat my declaration",
    "fight": "Fight",
    "shoot": "Shoot a missile weapon",
    "defend": "Defend",
    "flee": "Run away",
}


class TntOrdersForm(OrdersForm):
    fight = forms.ChoiceField(
        label="Each round of a fight",
        required=False,
        choices=[("", "Ask me"), *_IN_A_FIGHT.items()],
        help_text="You are asked again once it is no longer possible. Spells and potions never repeat. "
        "Shooting uses a bow, sling, javelin or the like, and never throws a melee weapon.",
    )
    below = WholeField(
        0,
        1_000_000,
        label="Ask me again below this much CON",
        required=False,
        help_text="For a creature, MR.",
    )
    saves = forms.BooleanField(label="Roll my saves for me", required=False)
    spells = forms.BooleanField(
        label="Accept friends' spells",
        required=False,
        help_text="From players' characters, and never a hostile spell or a share of a ritual's cost.",
    )

    def clean(self) -> None:
        if not self.cleaned_data.get("fight"):
            self.cleaned_data["below"] = None

    @classmethod
    def in_words(cls, orders: Orders) -> list[str]:
        until = f" until below {orders['below']:,} CON" if orders.get("below") else ""
        words = {
            "fight": f"{_IN_A_FIGHT.get(orders.get('fight', ''), '').lower()}{until}",
            "saves": "roll my saves",
            "spells": "accept friends' spells",
        }
        return [clause for name, clause in words.items() if orders.get(name)]
