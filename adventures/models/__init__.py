from adventures.models.authoring import KeptOdds, Playtest
from adventures.models.outings import Offer, Outing, Traveller, Verdict
from adventures.models.play import Marker, Pointer, Prompt, Room, Run, Torch
from adventures.models.screen import PinnedPage, ScratchPad
from adventures.models.solo import Solo
from adventures.models.text import Adventure, Place, RandomTable

__all__ = [
    "Adventure",
    "KeptOdds",
    "Marker",
    "Offer",
    "Outing",
    "PinnedPage",
    "Place",
    "Playtest",
    "Pointer",
    "Prompt",
    "RandomTable",
    "Room",
    "Run",
    "ScratchPad",
    "Solo",
    "Torch",
    "Traveller",
    "Verdict",
]
