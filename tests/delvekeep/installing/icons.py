"""Draws static/icons/ from static/icon.svg: `python -m tests.delvekeep.installing.icons`."""

from pathlib import Path

import pyvips

STATIC = Path(__file__).resolve().parents[3] / "static"
PAPER = [0xF3, 0xEA, 0xD7]
# Each icon's side, and the keep's share of it. A mask may cut away all but a circle of four fifths.
ICONS = {"192": (192, 0.8), "512": (512, 0.8), "maskable": (512, 0.66), "apple": (180, 0.74), "mark": (96, 1)}


def drawn(name):
    side, share = ICONS[name]
    keep = pyvips.Image.thumbnail(str(STATIC / "icon.svg"), 2 * round(side * share / 2))
    centred = keep.gravity("centre", side, side)
    # Android shows only the outline of the mark, in its status bar.
    return centred if name == "mark" else centred.flatten(background=PAPER)


if __name__ == "__main__":
    for each in ICONS:
        drawn(each).pngsave(str(STATIC / "icons" / f"{each}.png"), compression=9, keep="none")
