import pytest
from django.core.cache import cache

from campaign.api import gate


@pytest.fixture(autouse=True)
def unlimited(monkeypatch):
    monkeypatch.setattr(gate, "REQUESTS", 10**6)
    cache.clear()
    yield
    cache.clear()
