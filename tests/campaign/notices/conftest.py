import pytest

from tests.campaign.notices import reaching
from tests.mail_server import mail_server  # noqa: F401


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    return reaching.Clock(monkeypatch)


@pytest.fixture
def stand_ins(settings):
    """Everyone has a phone, and is named in a hall that others read."""
    settings.NOTICE_CHANNELS = [f"{reaching.__name__}.{name}" for name in ("PHONE", "HALL")]
    reaching.SENT.clear()
