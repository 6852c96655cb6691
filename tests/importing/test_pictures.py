from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from hatspace.errors import InputError
from hatspace.importing.pictures import as_pdf
from hatspace.importing.reader import read_pages
from support.pdfs import texts_in, viewed

SVG = """<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
viewBox="0 0 40 30">{}</svg>"""


def saved(image, kind, **options):
    image.save(file := BytesIO(), kind, **options)
    return file.getvalue()


def halves():
    """Red on the left, and blue on the right."""
    image = Image.new("RGB", (80, 40), "blue")
    image.paste("red", (0, 0, 40, 40))
    return image


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF"])
def test_a_picture_is_read_whatever_its_name(kind):
    pixels = viewed(as_pdf(saved(halves(), kind), ".png")[0], width=80)
    assert np.abs(pixels - np.array(halves()))[:, np.r_[:30, 50:80]].max() < 12


def test_a_photo_stands_upright_and_loses_its_exif(tmp_path):
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "SECRET place"
    (path := tmp_path / "SECRET.jpg").write_bytes(saved(halves(), "JPEG", exif=exif))
    (page,) = read_pages([path])
    assert (page.width, page.height, page.pdf) == (40, 80, None) and b"SECRET" not in page.file()
    assert viewed(page.file(), width=40)[[10, 70], 20].argmax(axis=1).tolist() == [0, 2]


def test_an_svg_stays_text_and_reads_no_other_file(tmp_path):
    halves().save(tmp_path / "other.png")
    (tmp_path / "a.css").write_text("text { fill: red }")
    image = f'<image width="40" height="30" xlink:href="{tmp_path / "other.png"}"/>'
    sheet = f'<?xml-stylesheet type="text/css" href="{tmp_path / "a.css"}"?>'
    drawing = sheet + SVG.format(
        f'{sheet}{image}<script>alert(1)</script><text y="20" font-size="9">Fit</text>'
    )
    file, _ = as_pdf(drawing.encode(), ".svg")
    assert texts_in(file) == ["Fit"] and np.ptp(viewed(file), axis=2).max() == 0


@pytest.mark.parametrize(
    ("fill", "width", "paper"), [("black", 9, "light"), ("white", 9, "dark"), ("red", 40, "any")]
)
def test_a_transparent_picture_names_the_paper_that_shows_it(fill, width, paper):
    assert (
        as_pdf(SVG.format(f'<rect width="{width}" height="30" fill="{fill}"/>').encode(), ".svg")[1] == paper
    )


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (saved(halves(), "PNG")[:70], "damaged"),
        (saved(halves(), "JPEG")[:-30], "damaged"),
        (SVG.format("<g>").encode(), "damaged"),
        (b"x,y\n1,2\n", "it is not a picture"),
        (b"P4\n20000 10000\n", "20,000 × 10,000 pixels, and the limit is 100 million"),
    ],
    ids=range(5),
)
def test_a_bad_picture_is_refused(content, reason):
    with pytest.raises(InputError, match=reason):
        as_pdf(content, ".png")
