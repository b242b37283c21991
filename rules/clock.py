"""Game time: whole seconds since midnight before day 1."""

ROUND = 10
MINUTE = 60
HOUR = 60 * MINUTE
DAY = 24 * HOUR
SUNRISE = 6 * HOUR
FIRST_MORNING = 8 * HOUR


def format_time(moment: int) -> str:
    day, rest = divmod(moment, DAY)
    hour, rest = divmod(rest, HOUR)
    minute, second = divmod(rest, MINUTE)
    return f"Day {day + 1}, {hour:02}:{minute:02}" + (f":{second:02}" if second else "")
