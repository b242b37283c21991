"""What a benchmark knows of a campaign that was built for it."""

from pydantic import BaseModel

LONG_SOLO = "you-died-on-tuesday"


class Sitter(BaseModel):
    session: str
    # The GM has none.
    character: int = 0


class Table(BaseModel):
    campaign: int
    fight: int
    gm: Sitter
    players: list[Sitter]

    def path(self, rest: str) -> str:
        return f"/campaigns/{self.campaign}/{rest}"
