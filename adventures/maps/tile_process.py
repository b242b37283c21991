"""The program that `adventures.maps.tiles` runs: a kept picture's path in, and a zip of its tiles on output.

Like `campaign.picture_process`, it gives its memory back and imports nothing of the product's.
"""

import sys
import zipfile

import pyvips


def main() -> None:
    source, side, paper, *reductions = sys.argv[1:]
    pyvips.cache_set_max(0)
    picture = pyvips.Image.webpload(source)
    if picture.hasalpha():
        # This also drops whatever colour lies under transparent pixels.
        picture = picture.flatten(background=list(bytes.fromhex(paper)))
    with zipfile.ZipFile(sys.stdout.buffer, "w") as tiles:
        for by in map(int, reductions):
            if min(picture.width, picture.height) >= by:
                # A plain average, which unlike a finer filter takes nothing from beyond its own square.
                _write(tiles, picture.shrink(by, by) if by > 1 else picture, by, int(side))


def _write(tiles: zipfile.ZipFile, copy: pyvips.Image, by: int, side: int) -> None:
    for top in range(0, copy.height, side):
        for left in range(0, copy.width, side):
            tile = copy.crop(left, top, min(side, copy.width - left), min(side, copy.height - top))
            data = tile.jpegsave_buffer(Q=95, subsample_mode="off", keep="none")
            tiles.writestr(f"{by}/{left}/{top}", bytes(data))


if __name__ == "__main__":
    main()
