from adventures.models import Prompt
from characters.models import Item
from characters.pool.enrolment import enrol
from delvekeep.demo.pool import MIRA
from tests.adventures.delving import accepted, delve, exit_named, go, press, prompt, refusal


def test_the_light_is_lit_only_once_sable_is_beaten_and_someone_carries_the_oil(pool_group):
    gm, mira = pool_group.gm, pool_group.player.do(enrol, MIRA)
    accepted(gm.post("take_shipped", name="gannet-light", on_table="on"))
    go(gm, "sea cave")
    accepted(press(gm, "lamp oil"))
    accepted(gm.post("pick_up", 1, who=mira.pk, item=Item.objects.get(name="Lamp oil").pk))
    for way in ("ladder", "winding stair", "top"):
        go(gm, way)
    assert "open only if" in refusal(gm.post("take_exit", 1, exit=exit_named(gm, "Light")))
    accepted(press(gm, "if ally then fight"))
    accepted(gm.post("follow_prompt", prompt(Prompt.Kind.FIGHT), branch="then"))
    go(gm, "Light")
    accepted(press(gm, "12 gold"))
    accepted(press(gm, "end saved"))
    assert delve(gm).marker.ending == "saved"
