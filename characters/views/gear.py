from django.http import HttpRequest

from campaign.block import Act
from campaign.forms import valid
from campaign.http import action
from characters import access
from characters.actions import gear
from characters.forms.gear import PackForm


@action
def drop_pack(request: HttpRequest, act: Act, character_id: int) -> None:
    gear.drop_pack(act, access.character_to_change(act.seat, character_id), **valid(PackForm(request.POST)))
