import gc
import re
from unittest import mock

import pytest
from django.db import connection
from django.db.migrations.state import ProjectState

from campaign.engine import recording
from plumbing.first_migration import EmptyState
from tests.campaign.notices.push import stand_in
from tests.cast import GAME_MODELS
from tests.delvekeep.cli.server import keep_blank_database
from tests.kept_cast import gathered

WRITE = re.compile(r'\s*(?:INSERT(?: OR \w+)? INTO|UPDATE|DELETE FROM) "?(\w+)', re.IGNORECASE)
GAME_TABLES = {model._meta.db_table for model in GAME_MODELS}


def pytest_itemcollected(item):
    if item.nodeid.startswith("tests/browser/"):
        item.add_marker("browser")


def pytest_collection_finish():
    # The collector would otherwise keep walking every module and test that was just loaded.
    gc.freeze()
    gc.set_threshold(20_000)


def refuse_unrecorded_writes(execute, sql, params, many, context):
    write, recorder = WRITE.match(sql), recording.current.get()
    if write and write[1] in GAME_TABLES and not (recorder and recorder.writing):
        raise recording.UnrecordedWrite(sql)
    return execute(sql, params, many, context)


@pytest.fixture(scope="session")
def django_db_setup(request):
    with mock.patch.object(ProjectState, "_find_reload_model", EmptyState._find_reload_model):
        request.getfixturevalue("django_db_setup")
    keep_blank_database()


@pytest.fixture
def guarded(db, settings):
    """Seeds the server's dice, and fails on any write to a game table that undo would not see."""
    settings.DICE_SEED = 1
    with connection.execute_wrapper(refuse_unrecorded_writes):
        yield


@pytest.fixture
def group(guarded):
    return gathered()


@pytest.fixture
def pool_group(guarded):
    """The same cast, with accounts of its own, in a campaign of the dice-pool game."""
    return gathered("-pool", game="pool")


@pytest.fixture
def gm(group):
    return group.gm


@pytest.fixture
def player(group):
    return group.player


@pytest.fixture
def friend(group):
    """A second player."""
    return group.friend


@pytest.fixture
def aldric(group):
    return group.hero("aldric")


@pytest.fixture
def borin(group):
    return group.hero("borin")


@pytest.fixture
def sefa(group):
    """The second player's character."""
    return group.hero("sefa", group.friend)


@pytest.fixture
def push_service(settings):
    with stand_in.running() as service:
        settings.PUSH_STAND_IN_PORT = service.port
        yield service
