"""A GM and two players work on one page at random. Every word is used once, so each can be followed."""

import itertools
import random
import re

import pytest

from tests.delvekeep.downloads.test_downloads import wiki
from tests.world.writing import buttons, edit, open_to_edits, press, text
from world.journal import actions as journal
from world.models import Recap
from world.nights import actions as nights
from world.wiki import revisions

WORD = re.compile(r"w\d{4}")
# A page's random tokens can spell a word by chance. They have capitals, which no run of words has.
TOKEN = re.compile(r"\b(?=[a-z0-9]*[A-Z])[A-Za-z0-9]{32,}")
MARKS = [":::secret {} :::", "%% {} %%", "<!-- {} -->", "||{}||", '<section class="secret">{}</section>']
# The test's own reading of the marks that it writes.
HIDDEN = re.compile(
    r":::secret\nSet aside.*?\n:::|" + "|".join(re.escape(each).replace(r"\{\}", ".*?") for each in MARKS),
    re.S,
)


def words(source):
    return set(WORD.findall(TOKEN.sub("", str(source))))


class Evening:
    def __init__(self, group, seed):
        self.gm, self.players, self.random = group.gm, [group.player, group.friend], random.Random(seed)
        self.fresh = (f"w{number:04}" for number in itertools.count())
        self.night = self.gm.do(nights.start)
        self.page = self.gm.do(open_to_edits, title="Inn", body=next(self.fresh))
        # What no player may get; and for each secret that the page must hold, the word that it is about.
        self.unrevealed, self.about = set(), {}
        self.shown, self.done = True, set()

    def step(self):
        moves = (
            [self.add_secret] * 4 + [self.reveal] * 3 + [self.hide_again, self.hide_word, self.gm_edit] * 2
        )
        moves += [self.gm_restore, self.delete_version, self.end_night]
        moves += (
            [self.player_edit] * 5 + [self.player_restore, self.hide_page] if self.shown else [self.show] * 8
        )
        self.random.choice(moves)()

    def lines(self):
        """The GM's text: its lines, and what is set aside at the foot."""
        top, *foot = re.split(r"(?=:::secret\nSet aside)", text(self.gm, self.page), maxsplit=1)
        return [line for line in top.split("\n") if line.strip()], "".join(foot)

    def save(self, lines, foot):
        before = self.open_words()
        assert edit(self.gm, self.page, body="\n".join(lines) + f"\n\n{foot}").status_code == 200
        self.unrevealed |= before - self.open_words()

    def open_words(self):
        source = text(self.gm, self.page)
        while ":::secret :::secret" in source:
            source = re.sub(r":::secret (:::secret .*? :::) :::", r"\1", source)
        return words(HIDDEN.sub("", source))

    def shuffled(self, lines):
        kind = self.random.choice(["append", "insert", "delete", "reorder", "extend"])
        at = self.random.randrange(len(lines) + 1)
        if kind == "reorder":
            return self.random.sample(lines, len(lines))
        if kind == "delete":
            return lines[:at] + lines[at + 1 :]
        if kind == "extend" and at < len(lines):
            return [*lines[:at], f"{lines[at]} {next(self.fresh)}", *lines[at + 1 :]]
        at = len(lines) if kind == "append" else at
        return [*lines[:at], f"- {next(self.fresh)}", *lines[at:]]

    def add_secret(self):
        (lines, foot), subject, secret = self.lines(), next(self.fresh), next(self.fresh)
        lines.insert(
            self.random.randrange(len(lines) + 1), f"- {subject} {self.random.choice(MARKS).format(secret)}"
        )
        self.unrevealed.add(secret)
        self.about[secret] = subject
        self.save(lines, foot)

    def hide_word(self):
        lines, foot = self.lines()
        if plain := [at for at, line in enumerate(lines) if re.fullmatch(r"- \w+ \w+", line)]:
            _, subject, secret = lines[at := self.random.choice(plain)].split()
            lines[at] = f"- {subject} {self.random.choice(MARKS).format(secret)}"
            self.about[secret] = subject
            self.save(lines, foot)
            self.done.add("hide")

    def gm_edit(self):
        lines, foot = self.lines()
        changed = self.shuffled(lines)
        self.about = {
            secret: subject for secret, subject in self.about.items() if secret in words([changed, foot])
        }
        self.save(changed, foot)

    def reveal(self):
        if found := buttons(self.gm, self.page, "Reveal"):
            at = self.random.randrange(len(found))
            drawn = re.findall(r"GM only</span>(.*?)<button", self.gm.get("page", self.page).text, re.S)[at]
            before = self.open_words()
            assert press(self.gm, found[at]).status_code == 200
            gained = self.open_words() - before
            assert gained <= words(drawn)
            self.unrevealed -= gained
            self.about = {secret: subject for secret, subject in self.about.items() if secret not in gained}
            self.done.add("reveal")

    def hide_again(self):
        if found := buttons(self.gm, self.page, "Hide again"):
            before = self.open_words()
            assert press(self.gm, self.random.choice(found)).status_code == 200
            assert before - self.open_words()
            self.unrevealed |= before - self.open_words()

    def gm_restore(self):
        before, version = self.open_words(), self.random.choice(revisions.versions(self.gm.seat, self.page))
        assert self.gm.post("restore_page", self.page, version.number).status_code == 200
        held, now = words(text(self.gm, self.page)), self.open_words()
        assert held == words(version.revision.body)
        self.unrevealed |= before - now
        # A page that is hidden is restored as it was, and its GM sees it before showing it.
        self.unrevealed -= set() if self.shown else now
        self.about = {}

    def delete_version(self):
        if earlier := revisions.versions(self.gm.seat, self.page)[:-1]:
            assert (
                self.gm.post("delete_version", self.page, self.random.choice(earlier).number).status_code
                == 200
            )

    def hide_page(self):
        self.gm.post("hide_page", self.page)
        self.shown = False

    def show(self):
        self.gm.post("show_page", self.page, reveal="on")
        self.shown = True

    def end_night(self):
        self.gm.do(nights.end, self.night, 3, [])
        self.gm.do(journal.publish, Recap.objects.latest("pk"))
        self.night = self.gm.do(nights.start)

    def player_edit(self):
        player = self.random.choice(self.players)
        lines = [line for line in text(player, self.page).split("\n") if line.strip()]
        typed = "\n".join(self.shuffled(lines))
        assert edit(player, self.page, body=typed).status_code == 200
        assert text(player, self.page).split() == typed.split()
        self.done.add("aside" if "Set aside" in self.page.body else "edit")

    def player_restore(self):
        player = self.random.choice(self.players)
        if found := revisions.versions(player.seat, self.page):
            assert player.post("restore_page", self.page, self.random.choice(found).number).status_code == 200

    def check(self, every_route):
        source = text(self.gm, self.page)
        for secret, subject in self.about.items():
            assert re.search(
                rf"{subject}(?: \W*(?:secret|section class=.secret..)?\W*|”:\n\n){secret}", source
            ), (secret, source)
        player, page = self.players[0], self.page
        sent = [player.get("page", page).text, player.reads()]
        if every_route:
            sent += [player.get(route).text for route in ("table", "journal", "whole_log")]
            sent += [player.get("table", after=0).text, player.get("edit_page", page).text, wiki(player)]
            sent += [player.get("search", q="w0").text]
            numbers = [each.number for each in revisions.versions(player.seat, page)]
            sent += [player.get("page_history", page, to=number).text for number in numbers]
        assert words(sent) & self.unrevealed == set(), source
        assert self.shown or words(sent) == set()


def play(group, seed, steps, sweep_every):
    evening = Evening(group, seed)
    for number in range(1, steps + 1):
        evening.step()
        evening.check(every_route=number % sweep_every == 0)
    assert evening.done >= {"reveal", "aside"}


def test_no_unrevealed_word_reaches_a_player_and_no_secret_is_lost_or_moved(group):
    play(group, seed=0, steps=50, sweep_every=5)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(1, 4))
def test_the_same_with_every_route_read_at_every_step(group, seed):
    play(group, seed, steps=80, sweep_every=1)
