import pytest
from hypothesis import given, strategies as st

from rules.errors import RuleError
from rules.pool.coins import change_for, format_coins, parse_coins


@pytest.mark.parametrize(
    ("typed", "copper"),
    [
        ("2 gold 5 silver", 250),
        ("3s", 30),
        ("12c", 12),
        ("1g2s3c", 123),
        ("2 Gold pieces, 5 silver and 1 copper.", 251),
        ("7", 700),
        ("1,5 gp", 150),
        ("1,000 gold", 100_000),
    ],
)
def test_money_is_read_as_people_type_it(typed, copper):
    assert parse_coins(typed) == copper


@pytest.mark.parametrize("typed", ["", "gold", "-3s", "2 gold 5", "1.5c", "3 shillings", "9" * 40, "1.000"])
def test_anything_else_is_refused(typed):
    with pytest.raises(RuleError):
        parse_coins(typed)


@given(st.integers(0, 10**12))
def test_what_is_written_reads_back(copper):
    assert parse_coins(format_coins(copper)) == copper


@pytest.mark.parametrize(
    ("purse", "price", "change"), [(1300, 30, 70), (1300, 12, 88), (1355, 12, 0), (50, 3, 7)]
)
def test_a_coin_is_broken_only_when_small_ones_run_short(purse, price, change):
    assert change_for(purse, price) == change
