"""Random moves for the undo property test.

Each public function in a file of this folder is a move. It takes the group and a `random.Random` and does
real actions. It may be refused, but it has to succeed at some point. A file for the dice-pool game says
`GAME = "pool"`, and gets that game's cast.
"""

from characters.models import Character


class NothingToDo(Exception):
    pass


def pick(rng, rows):
    rows = list(rows)
    if not rows:
        raise NothingToDo
    return rng.choice(rows)


def anyone(rng):
    return pick(rng, Character.objects.filter(dismissed=False))


def hero(rng):
    return pick(rng, Character.objects.filter(npc=False, dismissed=False))


def heroes(rng):
    """One or more."""
    return list(dict.fromkeys(hero(rng) for _ in range(rng.randint(1, 3))))


def player_of(group, character):
    people = {person.user.pk: person for person in (group.player, group.friend)}
    return people.get(character.controller_id, group.gm)
