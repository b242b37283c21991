"""Pictures as cameras, phones and map makers save them."""

import struct
import sys
import zlib
from io import BytesIO

import pillow_heif
import pytest
from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.pictures import Limits, reencoded
from world.models import Picture
from world.pictures.upload import LIMITS

RED, BLUE = (200, 30, 30), (30, 30, 200)
pillow_heif.register_heif_opener()


def halves(size=(131, 67)):
    picture = Image.new("RGB", size, BLUE)
    picture.paste(RED, (0, 0, size[0] // 2, size[1]))
    return picture


def saved(picture, kind, **options):
    out = BytesIO()
    picture.save(out, kind, **options)
    return out.getvalue()


def kept(data, limits=LIMITS):
    return Image.open(BytesIO(reencoded(data, limits)))


def near(colour):
    return pytest.approx(colour, abs=12)


@pytest.mark.parametrize("kind", ["HEIF", "AVIF"])
def test_a_phones_picture_is_taken(gm, kind):
    upload = SimpleUploadedFile("IMG_0001", saved(halves(), kind))
    assert gm.post("add_map", name="Khazan", picture=upload).status_code == 200
    assert list(Picture.objects.values_list("width", "height")) == [(131, 67)]


@pytest.mark.parametrize("kind", ["HEIF", "AVIF", "JPEG"])
def test_a_photograph_is_kept_upright_and_without_its_notes(kind):
    notes = Image.Exif()
    notes.update({0x0112: 6, 0x010E: "Taken at home"})
    data = reencoded(saved(halves(), kind, exif=notes.tobytes()), LIMITS)
    picture = Image.open(BytesIO(data))
    assert picture.size == (67, 131)
    assert (picture.getpixel((30, 10)), picture.getpixel((30, 120))) == (near(RED), near(BLUE))
    assert b"home" not in data
    assert not picture.getexif()


def test_sixteen_bits_of_grey_keep_their_shade():
    assert kept(saved(Image.new("I;16", (9, 9), 64 * 257), "PNG")).getpixel((4, 4)) == near((64, 64, 64))


def test_the_colours_of_print_are_converted():
    red, green, blue = kept(saved(halves().convert("CMYK"), "JPEG")).getpixel((9, 9))
    assert red > 2 * max(green, blue)


def test_a_mistyped_exif_tag_is_passed_over():
    # The orientation is sound, but the resolution is text where a fraction is due.
    tags = struct.pack("<HHII", 0x0112, 3, 1, 6) + struct.pack("<HHI4s", 0x011A, 2, 4, b"abc\0")
    notes = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + tags + bytes(4)
    assert kept(saved(halves(), "JPEG", exif=notes)).size == (67, 131)


def test_transparency_stays_as_a_picture_is_reduced():
    token = Image.new("RGBA", (400, 200), (0, 0, 0, 0))
    token.paste((*RED, 255), (0, 0, 200, 200))
    picture = kept(saved(token, "PNG"), Limits(1, 1, side=100))
    assert picture.size == (100, 50)
    assert (picture.getpixel((9, 9)), picture.getpixel((90, 9))[3]) == (near((*RED, 255)), 0)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (lambda: b'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', "not a JPEG"),
        (lambda: saved(halves((999, 999)), "JPEG")[:-3000], "cut short"),
        (lambda: saved(halves(), "HEIF")[:-30], "cut short"),
        (lambda: saved(Image.new("1", (1001, 1000)), "PNG"), "over 1 megapixels"),
    ],
)
def test_a_refusal_names_its_cause(data, cause):
    with pytest.raises(ValidationError, match=cause):
        reencoded(data(), Limits(1, 1, side=100))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux tells a process what memory it holds")
def test_a_small_file_that_takes_too_much_memory_to_open_is_refused():
    def chunk(name, body):
        return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))

    interlaced = struct.pack(">IIBBBBB", 8900, 8900, 16, 6, 0, 0, 1)
    packer = zlib.compressobj(1)
    rows = b"".join(packer.compress(bytes(8900 * 8 + 9)) for _ in range(8900)) + packer.flush()
    data = b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", interlaced) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    with pytest.raises(ValidationError, match="too much memory"):
        reencoded(data, LIMITS)
