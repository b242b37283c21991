from campaign.block import Act


def set_injuries_rule(act: Act, on: bool) -> None:
    act.seat.must_be_gm()
    if act.book.house.injuries_reduce_adds == on:
        return
    options, name = act.campaign.options, "injuries_reduce_adds"
    others = {key: value for key, value in options.house_rules.items() if key != name}
    options.house_rules = {**others, name: True} if on else others
    options.save()
    act.say("settings", f"Lost CON {'now comes' if on else 'no longer comes'} off combat adds.")
