from rules.markdown.post_markup import html


def test_a_bare_line_reads_as_it_would_if_it_were_parsed():
    for line in ("Well, it's “fine”.", "Да!", "Wait ", "A & B", "1. One", 'Say "no"'):
        assert html(line, []) == html(f"{line}\n", [])


def test_a_table_is_drawn_unless_it_asks_for_too_many_cells():
    def table(size):
        return "\n".join(["|" + "a|" * size, "|" + "-|" * size, *["b|"] * size])

    assert html(table(20), []).count("<td>") == 400
    assert "<td>" not in html(table(200), [])
