from typing import Any

from django import forms
from django.db import transaction

from campaign.models import Following, Membership, Notice, NoticeChoices
from campaign.notices import outbox

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]
_ONLY_FOR = {"quiet_from": "quiet", "quiet_until": "quiet", "digest_hour": "digest"}
_OWN = ("timing", *_ONLY_FOR)


class ChoicesForm(forms.Form):
    timing = forms.ChoiceField(label="Send them", choices=NoticeChoices.Timing, widget=forms.RadioSelect)
    quiet_from = forms.TypedChoiceField(label="Quiet from", choices=_HOURS, coerce=int)
    quiet_until = forms.TypedChoiceField(label="Quiet until", choices=_HOURS, coerce=int)
    digest_hour = forms.TypedChoiceField(label="Digest at", choices=_HOURS, coerce=int)

    def __init__(self, choices: NoticeChoices, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(choices, name) for name in _OWN})
        for name, timing in _ONLY_FOR.items():
            self.fields[name].widget.attrs["data-when"] = f"timing={timing}"
        self.user = choices.user
        seats = Membership.objects.filter(user=self.user, campaign__deleted_at=None, campaign__archived=False)
        # Someone who plays a run alone is told nothing of it.
        alone = seats.filter(campaign__narrated=True).exclude(
            campaign__in=Membership.objects.exclude(user=self.user).values("campaign")
        )
        listed = seats.exclude(pk__in=alone).select_related("campaign").order_by("campaign__name", "pk")
        self.members = {f"campaign_{member.campaign_id}": member for member in listed}
        for name, member in self.members.items():
            # A campaign that was joined since the page was drawn is not sent.
            self.fields[name] = forms.ChoiceField(
                label=member.campaign.name, choices=Following, initial=member.following, required=False
            )

    @property
    def campaigns(self) -> list[forms.BoundField]:
        return [self[name] for name in self.members]

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("timing") == NoticeChoices.Timing.QUIET and data.get("quiet_from", -1) == data.get(
            "quiet_until"
        ):
            self.add_error("quiet_until", "Choose two different hours.")

    @transaction.atomic
    def save(self) -> None:
        data = self.cleaned_data
        NoticeChoices.objects.update_or_create(user=self.user, defaults={name: data[name] for name in _OWN})
        outbox.reconsider(self.user)
        for name, member in self.members.items():
            if data[name] not in ("", member.following):
                Membership.objects.filter(pk=member.pk).update(following=data[name])
            if data[name] == Following.MUTED:
                Notice.objects.filter(member=member, unread=True).update(unread=False)
