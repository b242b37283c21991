import pytest

from rules.errors import RuleError
from rules.money import MAX_MONEY, even_shares, format_money, parse_money


@pytest.mark.parametrize(
    ("typed", "hundredths"),
    [
        ("12.5", 12_50),
        ("12,5", 12_50),
        ("30 gp", 30_00),
        ("30GP", 30_00),
        ("1,000", 1000_00),
        ("0", 0),
        ("1 000", 1000_00),
        ("1,234.56", 1234_56),
        ("1.234,56", 1234_56),
        ("1.000.000", 1_000_000_00),
        (".1", 10),
        ("0.29", 29),
        ("0,100", 10),
        (" +7 gold ", 7_00),
        ("３０", 30_00),
    ],
)
def test_amounts_are_read_as_people_mean_them(typed, hundredths):
    assert parse_money(typed) == hundredths


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1.000", "two ways"),
        ("-3", "negative"),
        ("", "not an amount"),
        ("gp", "not an amount"),
        ("1e3", "not an amount"),
        ("nan", "not an amount"),
        ("1,00,0", "not an amount"),
        ("5 sp", "not an amount"),
        ("1 5", "not an amount"),
        ("0.001", "two decimal places"),
        ("9" * 5000, "at most"),
        ("1000000000000.01", "at most"),
        ("10²", "not an amount"),
    ],
    ids=lambda value: ascii(value[:20]),
)
def test_unclear_amounts_are_refused(typed, reason):
    with pytest.raises(RuleError, match=reason):
        parse_money(typed)


def test_amounts_print_without_needless_zeros():
    assert [format_money(amount) for amount in (70, 5, 1250_00, -33_33)] == [
        "0.7 GP",
        "0.05 GP",
        "1,250 GP",
        "-33.33 GP",
    ]
    assert format_money(1250_50, unit=False) == "1250.5"


@pytest.mark.parametrize("amount", [0, 1, 10, 999_99, 1000_00, 1000_10, 123_456_789, MAX_MONEY])
def test_what_is_printed_reads_back(amount):
    assert parse_money(format_money(amount)) == parse_money(format_money(amount, unit=False)) == amount


@pytest.mark.parametrize(
    ("price", "purses", "shares"),
    [
        (1000, [5000, 9000, 5000], [300, 400, 300]),
        (1000, [9000, 250, 0], [800, 200, 0]),
        (550, [900, 900], [300, 250]),
        (300, [150, 150], [150, 150]),
        (500, [100, 150], [100, 150]),
    ],
)
def test_a_price_is_shared_evenly_in_whole_coins_as_far_as_each_can_pay(price, purses, shares):
    assert even_shares(price, purses) == shares
