from characters.lines import are_asked


def test_a_call_for_a_roll_has_those_asked_as_its_subject():
    assert are_asked(["Lorwick"]) == "Lorwick is asked for a roll"
    assert are_asked(["Lorwick", "Wren"]) == "Lorwick and Wren are asked for a roll"
