import random
from itertools import combinations
from xml.etree.ElementTree import fromstring

from rules.adventures.graph.drawing import HALF, arrows_of, draw_graph
from rules.adventures.graph.layers import MOST_BENDS, lay_out
from rules.adventures.graph.nodes import nodes_of
from rules.adventures.markdown_file import read_markdown
from rules.adventures.values import TableText

KEEP = read_markdown("""
## Gate & <wall>
- [[Yard|In]]
- [[Cell|A loose stone]] {secret}
{save DEX 10 else if not rope then go [[Cell]]}
## Yard
- [[Gate & <wall>|Back]]
- [[Cell|Down]] {if key}
{table Luck} {table Rats}
## Cell
{fight an orc 10; go [[Yard]]} {again go [[Cell]]}
- [[end:free|Out]]
## Table: Luck
1. Nothing
2. [[Fate]]
## Table: Rats
1. {fight a rat 4}
2. Nothing
""")
FATE = TableText("Fate", "1. {go [[Cell]]}\n2. {end dead}")


def test_every_exit_and_go_is_a_way_with_what_it_hangs_on():
    nodes = nodes_of(KEEP, [FATE])
    ways = {
        it.heading: [(nodes[way.to].heading, way.kind, way.when) for way in it.ways] for it in nodes.values()
    }
    assert ways == {
        "Gate & <wall>": [("Yard", "exit", ""), ("Cell", "secret", ""), ("Cell", "go", "if not rope")],
        "Yard": [("Gate & <wall>", "exit", ""), ("Cell", "exit", "if key"), ("Table: Luck", "table", "")],
        "Cell": [("Yard", "go", "if they win"), ("Cell", "go", "")],
        "Table: Luck": [("Table: Fate", "table", "if it is rolled")],
        "Table: Fate": [("Cell", "go", "if it is rolled")],
    }
    assert [it.heading for it in nodes.values() if it.fights] == ["Yard", "Cell"]
    assert [it.endings for it in nodes.values() if it.endings] == [["free"], ["dead"]]


def test_kinds_of_way_differ_in_more_than_colour_and_names_stay_text():
    nodes = nodes_of(KEEP)
    svg = fromstring(f"<svg>{draw_graph(nodes, arrows_of(nodes), {2: 'stuck'}).drawing}</svg>")
    drawn = [
        (each.get("data-joins"), each.get("class").split()[1], each.find("*[@class='maybe']") is not None)
        for each in svg.iterfind("*[@data-joins]")
    ]
    assert sorted(drawn) == [
        ("1 2", "exit", False),
        ("1 3", "go", True),
        ("1 3", "secret", False),
        ("2 3", "exit", True),
        ("3 2", "go", True),
        ("3 3", "go", False),
    ]
    assert {"Gate & <wall>", "start", "stuck · fight", "ends: free"} <= set(svg.itertext())


def tangle(count, lines, seed):
    chance = random.Random(seed)
    return list(range(1, count + 1)), list(
        {tuple(chance.sample(range(1, count + 1), 2)) for _ in range(lines)}
    )


def test_no_box_lies_on_another_or_under_a_line_and_the_start_is_at_the_top():
    for seed in range(5):
        numbers, pairs = tangle(60, 110, seed)
        layout = lay_out(numbers, pairs)
        assert layout.rows[1] == 0
        assert {frozenset(each) for each in layout.bends} == {frozenset(each) for each in pairs}
        boxes = [(layout.rows[each], layout.xs[each]) for each in numbers]
        assert all(abs(a[1] - b[1]) > 2 * HALF[0] for a, b in combinations(boxes, 2) if a[0] == b[0])
        for (upper, lower), xs in layout.bends.items():
            for row, x in zip(range(layout.rows[upper] + 1, layout.rows[lower]), xs, strict=True):
                assert all(abs(x - box[1]) > HALF[0] for box in boxes if box[0] == row)


def test_a_huge_tangle_has_a_bounded_number_of_bends():
    layout = lay_out(*tangle(2_000, 6_000, 1))
    assert len(layout.xs) == 2_000
    assert MOST_BENDS / 2 < sum(map(len, layout.bends.values())) <= MOST_BENDS
