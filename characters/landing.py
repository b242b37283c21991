from campaign.engine.context import ActionContext
from campaign.http import GoTo
from characters.models import Character


def after_making(act: ActionContext, character: Character) -> GoTo:
    """To the new sheet, or with no GM back to where the party gathers."""
    return GoTo((act.campaign if act.campaign.narrated else character).get_absolute_url())
