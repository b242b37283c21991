import socket

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.delvekeep.cli.server import Site, environment, migrated
from tests.delvekeep.cli.test_serve import ask

OURS = ["192.168.1.20", "[fd00::20]", "laptop", "Laptop.local", "nas.home.arpa", "named.example"]
THEIRS = ["other.example", "192.168.1.20.other.example", "local.other.example", "other.example."]


def test_a_site_on_a_network_answers_to_local_names_alone(client, settings, db):
    settings.LOCAL_NAMES, settings.ALLOWED_HOSTS, settings.NAMED_HOSTS = True, ["*"], ["named.example"]
    statuses = [
        client.get("/accounts/login/", HTTP_HOST=f"{name}:8000").status_code for name in OURS + THEIRS
    ]
    assert statuses == [200] * len(OURS) + [400] * len(THEIRS)


def socket_status(site, name):
    """The name goes in the headers alone: the connection is to this machine."""
    line = socket.create_connection(("127.0.0.1", site.port))
    with pytest.raises(InvalidStatus) as refused:
        connect(f"ws://{name}/campaigns/1/socket/", sock=line, origin=f"http://{name}")
    return refused.value.response.status_code


@pytest.mark.slow
def test_serving_to_the_network_needs_no_set_up_and_lets_no_other_site_in(tmp_path, db):
    folder = migrated(tmp_path / "data")
    site = Site(folder, environment(folder))
    try:
        site.start("--host", "0.0.0.0")
        names = ["192.168.1.20", socket.gethostname(), socket.getfqdn(), "laptop.local", "other.example"]
        pages = [ask(site, "/accounts/login/", headers={"Host": name}).status for name in names]
        assert pages == [200, 200, 200, 200, 400]
        # Past the check of its name, a stranger's socket finds no campaign.
        assert [socket_status(site, name) for name in ("192.168.1.20", "other.example")] == [404, 403]
    finally:
        site.stop()
