from campaign.block import Act


def pass_time(act: Act, seconds: int) -> None:
    clock = act.campaign.clock
    clock.now = act.now + seconds
    clock.save()
