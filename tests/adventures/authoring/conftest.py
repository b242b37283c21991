import pytest

from tests.adventures.delving import prepared

FORK = """# The Fork
## 1. Fork
> Two ways.
- [[Pit|Left]]
- [[Gate|Right]]
- [[Vault|Behind the moss]] {if lever}
## 2. Pit <b>
{end dead}
## 3. Gate
> Daylight.
- [[end:home|Out]]
## 4. Vault
> Gold.
{loot 5 gold}
- [[end:rich|Out]]
## 5. Attic
""".replace("[[Pit|", "[[2|")


@pytest.fixture
def fork(gm):
    return prepared(gm, FORK)
