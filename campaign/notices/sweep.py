"""All that the schedule does for notices. Each step is one query when it finds nothing to do."""

from campaign.notices import collating, inbox, outbox, sending


def sweep() -> None:
    collating.collect()
    inbox.review()
    inbox.recount()
    outbox.settle()
    sending.send_due()
