from django.http import HttpRequest
from django.urls import path

from campaign.access import one
from campaign.block import Act
from campaign.http import action
from magic.actions import crafting
from table.actions.time import advance


@action
def pass_job(request: HttpRequest, act: Act, craftingjob_id: int) -> None:
    job = one(crafting.jobs(act.seat), pk=craftingjob_id)
    act.seat.must_be_gm()
    crafting.must_be_under_way(job)
    advance(act, max(job.due - act.now, 1))


urlpatterns = [path("crafting/<int:craftingjob_id>/pass-time/", pass_job, name="pass_crafting")]
