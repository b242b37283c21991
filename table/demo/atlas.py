"""The demo's setting and map, with a pin that only the GM sees and the party's mark."""

from campaign.block import Act
from parties.access import party
from parties.models import FIRST
from table.demo.stage import Stage
from world.actions.maps import mark_party, place_pin
from world.actions.setting import add_setting
from world.models.maps import Map


def play(stage: Stage) -> None:
    chart = stage.do(stage.gm, add_setting)
    stage.do(stage.gm, place_pin, chart, "Gravemoss Barrow", 64, 44, secret=True)
    stage.do(stage.gm, _make_camp, chart)


def _make_camp(act: Act, chart: Map) -> None:
    mark_party(act, chart, party(act.seat, FIRST), 42.5, 55)
