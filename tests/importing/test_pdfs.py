import zlib
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from hatspace.errors import InputError
from hatspace.importing.kinds import holds_pages
from hatspace.importing.reader import read_pages
from hatspace.lesson.pages import MAX_FILE_BYTES, MAX_PAGES, attachments_of
from hatspace.tasks.progress import Cancelled
from support.pdfs import dying_on_page_two, handmade, noise, pages_of, plots, slides, stream, texts_in, viewed

CORNER = b"1 0 0 rg 10 10 60 30 re f BT /F 12 Tf 100 90 Td (Words) Tj ET"
FORM = b"/Subtype/Form/BBox[0 0 320 180]"


def assert_looks_as_in(file, pages):
    for index, page in enumerate(pages):
        assert np.abs(viewed(page.file()) - viewed(file, index)).mean() < 0.5


def test_each_page_looks_as_it_did_and_keeps_its_text():
    pages = pages_of(plots())
    assert_looks_as_in(plots(), pages)
    assert [page.heading for page in pages] == ["Prestige", "Income"]
    assert [texts_in(page.file())[0] for page in pages] == texts_in(plots())


def test_turned_and_cropped_pages_stand_as_a_viewer_shows_them():
    keys = b"/Rotate 90", b"/Rotate 180", b"/Rotate 270/CropBox[5 5 245 165]", b"/MediaBox[-20 -20 220 160]"
    file = handmade(*((CORNER, each) for each in keys))
    pages = pages_of(file)
    assert [(page.width, page.height) for page in pages] == [(180, 320), (320, 180), (160, 240), (240, 180)]
    assert_looks_as_in(file, pages)
    assert [(page.text, *texts_in(page.file())) for page in pages] == [("Words", "Words")] * 4


def test_the_text_leaves_out_the_page_number_and_what_is_moved_off_the_page():
    assert pages_of(slides("Title: one; two"))[0].text == "Title\none\ntwo"
    assert pages_of(handmade(CORNER + b" BT /F 30 Tf 2000 2000 Td (Answer) Tj ET"))[0].text == "Words"


def test_a_page_holds_only_its_own_pictures_and_shares_those_of_all_pages():
    packed, objects = zip(*map(noise, range(3)), strict=True)
    draws = (
        b"q 50 0 0 50 0 0 cm /Logo Do Q q 90 0 0 90 99 9 cm /%b Do Q" % name for name in (b"A", b"B#20b")
    )
    file = handmade(*draws, resources=b"/XObject<</Logo 4 0 R/A 5 0 R/B#20b 6 0 R>>", extra=objects)
    pages = pages_of(file)
    assert [[each in page.file() for each in packed] for page in pages] == [[1, 1, 0], [1, 0, 1]]
    assert b"".join(part.content for part in attachments_of(pages)).count(packed[0]) == 1


def test_a_form_with_no_resources_keeps_those_of_its_page():
    packed, image = noise(0)
    extra = stream(b"90 0 0 90 9 9 cm /A Do", FORM), image
    (page,) = pages_of(handmade(b"/Form Do", resources=b"/XObject<</Form 4 0 R/A 5 0 R>>", extra=extra))
    assert packed in page.file()


def test_scripts_files_metadata_and_paths_are_left_behind():
    exif = Image.Exif()
    exif[0x010E] = "SECRET place"
    Image.new("RGB", (8, 8), "blue").save(photo := BytesIO(), "JPEG", exif=exif)
    jpeg = b"/Subtype/Image/Width 8/Height 8/ColorSpace/DeviceRGB/BitsPerComponent 8/Filter/DCTDecode"
    script = b"<</S/JavaScript/JS(SECRET)>>"
    file = handmade(
        (b"/Form Do 50 0 0 50 200 9 cm /Photo Do", b"/AA<</O %b>>/Annots[8 0 R]/Metadata 4 0 R" % script),
        catalogue=b"/OpenAction %b/Metadata 4 0 R/Names<</EmbeddedFiles<</Names[(a)<</EF<</F 5 0 R>>>>]>>>>"
        % script,
        resources=b"/XObject<</Form 6 0 R/Photo 7 0 R>>",
        extra=[
            stream(b"SECRET", b"/Type/Metadata"),
            stream(b"SECRET", b"/Type/EmbeddedFile"),
            stream(CORNER, FORM + b"/PTEX.FileName(/home/SECRET/a.pdf)/Metadata 4 0 R"),
            stream(photo.getvalue(), jpeg),
            b"<</Subtype/Link/Rect[0 0 9 9]/Border[0 0 0]/A<</S/URI/URI(SECRET)>>>>",
        ],
    )
    (page,) = pages_of(file)
    streams = [each.partition(b"\nendstream")[0] for each in page.file().split(b">>\nstream\n")[1:]]
    inflated = [zlib.decompress(each) for each in streams if each.startswith(b"x")]
    assert b"SECRET" not in b"".join([page.file(), *inflated]) and b"DCTDecode" in page.file()
    assert_looks_as_in(file, [page])


def test_a_hidden_layer_stays_hidden_and_ink_stays_on_its_page():
    file = handmade(
        CORNER + b" /OC /Layer BDC 150 20 100 50 re f EMC",
        (CORNER, b"/Annots[<</Subtype/Ink/F 4/Rect[0 0 320 180]/AP<</N 5 0 R>>>>]"),
        catalogue=b"/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>",
        resources=b"/Properties<</Layer 4 0 R>>",
        extra=[b"<</Type/OCG/Name(Answers)>>", stream(b"0 0 1 rg 200 120 50 50 re f", FORM)],
    )
    hidden, inked = (viewed(page.file()) for page in pages_of(file))
    assert (hidden[270, 400] == 255).all() and (hidden[310, 80] == (255, 0, 0)).all()
    assert (inked[70, 450] == (0, 0, 255)).all()


LOCKED = slides("A").replace(
    b"/Root",
    b"/ID[(a)(a)]/Encrypt<</Filter/Standard/V 1/R 2/P -4/O(%b)/U(%b)>>/Root" % (b"o" * 32, b"u" * 32),
)


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("a.pdf", b"", "it is empty"),
        ("a.pdf", LOCKED, "it is locked with a password"),
        ("a.pdf", slides("A")[:60], "it is damaged or incomplete"),
        ("a.pdf", handmade(), "it has no pages"),
        ("a.pdf", handmade(*[b""] * (MAX_PAGES + 1)), "it has 501 pages, and the limit is 500"),
        ("a.pdf", b"<html>Please log in</html>", "it is not a PDF"),
        ("a.pptx", b"PK\3\4", "Hatspace takes slides as a PDF"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_with_its_name_and_the_cause(tmp_path, name, content, reason):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"cannot open {name}: {reason}"):
        read_pages([tmp_path / name])


def test_a_huge_file_is_refused_unread(tmp_path):
    with (tmp_path / "a.pdf").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="it has 101 MB, and the limit is 100 MB"):
        read_pages([tmp_path / "a.pdf"])


def test_a_pdf_is_known_by_its_content(tmp_path):
    (path := tmp_path / "slides.txt").write_bytes(slides("A", "B"))
    assert holds_pages(path) and [page.pdf.name for page in read_pages([path])] == ["slides.txt"] * 2


def test_a_page_that_ends_the_child_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr("hatspace.importing.reader._read", dying_on_page_two)
    (path := tmp_path / "a.pdf").write_bytes(slides("A", "B", "C"))
    with pytest.raises(InputError, match=r"cannot open a\.pdf: page 2 is damaged, or too complex to draw"):
        read_pages([path])


def test_a_cancel_ends_the_reading(tmp_path):
    def cancel(fraction):
        raise Cancelled

    (path := tmp_path / "a.pdf").write_bytes(slides("A"))
    with pytest.raises(Cancelled):
        read_pages([path], cancel)


@pytest.mark.parametrize("size", [24, 3])
@pytest.mark.parametrize("hidden", [b"/OC /Layer BDC %b EMC", b"/Hidden Do %% %b"], ids=["marked", "form"])
def test_the_words_of_a_hidden_layer_are_neither_seen_nor_kept(hidden, size):
    answer = b"BT /F %d Tf 20 60 Td (Answer) Tj ET" % size
    file = handmade(
        b"BT /F 18 Tf 20 150 Td (Question) Tj ET " + hidden % answer,
        catalogue=b"/OCProperties<</OCGs[4 0 R]/D<</OFF[4 0 R]>>>>",
        resources=b"/Properties<</Layer 4 0 R>>/XObject<</Hidden 5 0 R>>",
        extra=[b"<</Type/OCG/Name(Later)>>", stream(answer, FORM + b"/OC 4 0 R/Resources 3 0 R")],
    )
    (page,) = pages_of(file)
    assert (viewed(page.file())[120:] == 255).all() and texts_in(page.file()) == [""]
    assert (page.text, page.heading) == ("Question", "Question")
