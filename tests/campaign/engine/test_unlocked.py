from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign import pictures
from campaign.engine import recording
from campaign.engine.perform import perform
from campaign.engine.refusal import Refusal
from campaign.engine.unlocked import unlocked
from tests.campaign.engine.test_perform import tick


def png():
    out = BytesIO()
    Image.new("RGB", (8, 8), "red").save(out, "PNG")
    return SimpleUploadedFile("a.png", out.getvalue())


@pytest.fixture
def encodings(monkeypatch, settings, tmp_path):
    """For each picture that is encoded, whether an action held the lock meanwhile."""
    settings.MEDIA_ROOT = tmp_path
    seen, real = [], pictures.reencoded

    def watched(*args):
        seen.append(recording.current.get() is not None)
        return real(*args)

    monkeypatch.setattr(pictures, "reencoded", watched)
    return seen


def test_each_picture_is_encoded_once_and_not_under_the_lock(gm, player, aldric, encodings):
    assert gm.post("add_map", name="Khazan", picture=png()).status_code == 200
    assert gm.post("show", picture=png()).status_code == 200
    assert player.post("upload_picture", picture=png()).status_code == 200
    assert player.post("change_portrait", aldric, picture=png()).status_code == 200
    assert encodings == [False] * 4


def test_nothing_is_encoded_for_someone_who_may_not_or_for_a_repeated_request(group, aldric, encodings):
    assert group.player.post("add_map", name="Khazan", picture=png()).status_code == 403
    assert group.spectator.post("upload_picture", picture=png()).status_code == 403
    assert group.friend.post("change_portrait", aldric, picture=png()).status_code == 403
    assert encodings == []
    for _ in range(2):
        group.gm.post("add_map", name="Khazan", picture=png(), key="k")
    assert encodings == [False]


def test_what_an_action_wrote_before_its_unlocked_work_is_written_once(gm):
    def action(act):
        tick(act)
        return unlocked("sum", lambda: 7)

    before = gm.seat.now
    assert gm.do(action) == 7
    assert gm.seat.now == before + 1


def test_work_is_done_again_if_what_it_read_has_changed_but_not_for_ever(gm):
    def action(act, changes):
        now = act.now

        def work():
            if changes and changes.pop():
                gm.do(tick)
            return now

        return unlocked(now, work)

    before, once, always = gm.seat.now, [True], [True] * 50
    assert gm.do(lambda act: action(act, once)) == before + 1
    with pytest.raises(Refusal, match="kept changing"):
        gm.do(lambda act: action(act, always))


def test_an_action_in_steps_makes_an_event_for_each_and_a_repeated_request_makes_none(gm):
    def ticks(act, left=3):
        tick(act)
        act.then = (lambda act: ticks(act, left - 1)) if left > 1 else None
        return left

    before = gm.last_event().number
    done = perform(gm.user, gm.campaign.pk, ticks, key="k")
    assert (done.result, done.event.number) == (3, before + 1)
    perform(gm.user, gm.campaign.pk, ticks, key="k")
    assert gm.last_event().number == before + 3
