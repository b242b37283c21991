from adventures.maps.charts import party_chart
from adventures.narrator.solos import the_delve
from tests.adventures.narrator.playing import choose, started

CHUTES = """# Chutes
## Hall
> A hall.
- [[Lever|Go west]] {if not pulled}
- [[Stair|Go on]]
## Lever
> A lever.
{set pulled} {if never then go [[Stair]]}
- [[Chute|Jump]]
## Chute
> A chute.
{go [[Heap]]}
## Heap
> A heap.
- [[Stair|Climb]]
## Stair
> A stair.
{if pulled and not done then set done; go [[Hall]]}
- [[end:out|Out]]
"""


def chart(person):
    return party_chart(the_delve(person.seat))


def dotted(person):
    lines = [each for each in chart(person).drawing.split("<") if 'dasharray="0 5"' in each]
    return "".join(lines).count("M")


def test_a_players_map_joins_the_moves_that_were_made_and_no_box_ever_shifts(player):
    person = started(player.user, CHUTES)
    spots, lines = {}, []
    for words in ("Go west", "Jump", "Climb"):
        choose(person, words)
        assert spots.items() <= chart(person).centres.items()
        spots = dict(chart(person).centres)
        lines.append(dotted(person))
    # The way that has shut, and the chute. Plain exits join the rest, and Lever's go was never taken.
    assert lines == [1, 2, 2]
    assert spots[2][0] < spots[1][0]
