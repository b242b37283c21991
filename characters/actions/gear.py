from campaign.block import Act
from characters import access
from characters.figures import figure
from characters.models import Character
from characters.telling import tell


def drop_pack(act: Act, character: Character, dropped: bool = True) -> None:
    """Drop the pack or pick it up. Asking for what is already so does nothing."""
    access.must_control(act.seat, character)
    before = figure(act.seat, character).sheet.current("DEX").value
    if character.pack_dropped == dropped:
        return
    character.pack_dropped = dropped
    character.save()
    after = figure(act.seat, character).sheet.current("DEX").value
    change = f": DEX goes from {before} to {after}" if after != before else ""
    tell(act, character, "gear", f"{character} {'drops' if dropped else 'picks up'} the pack{change}.")
