from rules.adventures.generator import draw_dungeon
from rules.adventures.plan_drawing import draw_plan
from rules.adventures.plan_sheets import sheets_of


def drawn(rooms):
    adventure = draw_dungeon(rooms, 1)
    chart = draw_plan(adventure, None)
    return chart, sheets_of(adventure, chart)


def test_a_small_plan_needs_no_sheets():
    assert drawn(8)[1] == []


def test_every_place_of_a_large_plan_is_on_a_sheet_where_its_key_has_six_points():
    chart, sheets = drawn(300)
    boxes = [each.box for each in sheets]
    for x, y in chart.centres.values():
        assert any(left <= x <= left + wide and top <= y <= top + high for left, top, wide, high in boxes)
    assert min(17 * min(186 / wide, 205 / high) for _, _, wide, high in boxes) >= 6 * 25.4 / 72
