from tests.campaign.deadlines.schedule import schedule  # noqa: F401
