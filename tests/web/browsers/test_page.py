"""The page in its settings: with parts of the browser off, on a phone, in a frame and on a course site."""

import pytest

from hatspace.output.html.runtime import runtime_files
from support.browser.launch import launched
from support.browser.page import STATE, WATCH, Page, built_in
from support.browser.pictures import mismatch
from support.browser.tab import line

PHONE, TABLET = (390, 844), (820, 1180)
SILENT_WORKER = "() => Object.assign(globalThis, {RealWorker: Worker, Worker: class { postMessage() {} }})"
"""Keeps a page from coming alive."""
REQUESTS = {
    "connect-src": "fetch(address).catch(() => {})",
    "img-src": "new Image().src = address",
    "script-src-elem": "add('script', {src: address})",
    "style-src-elem": "add('link', {rel: 'stylesheet', href: address})",
    "frame-src": "add('iframe', {src: address})",
    "font-src": "new FontFace('Other', `url(${address})`).load().catch(() => {})",
}
FETCH_IN_A_WORKER = """new Promise(resolve => {
    const source = `fetch("${address}", {mode: "no-cors"})
        .then(() => "sent", () => "refused").then(outcome => postMessage(outcome))`;
    new RealWorker(URL.createObjectURL(new Blob([source]))).onmessage = ({data}) => resolve(data);
})"""


def asking(page, address, request):
    add = "(tag, properties) => document.body.append(Object.assign(document.createElement(tag), properties))"
    return page.evaluate(f"((address, add) => {request})('{address}', {add})")


def fits_its_width(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@pytest.mark.parametrize("shared", [False, True], ids=["one file", "shared runtime"])
def test_the_policy_blocks_the_requests_that_another_page_may_make(
    exported, open_page, server, tmp_path, shared
):
    file = (
        exported("pairs", "course/one.html", "--step=1", "--shared-runtime")
        if shared
        else exported("lecture")
    )
    page = open_page(file.as_uri(), before=(WATCH, SILENT_WORKER))
    (tmp_path / "plain.html").write_text("<!doctype html><body>")
    plain = open_page((tmp_path / "plain.html").as_uri(), before=(SILENT_WORKER,))
    for directive, request in REQUESTS.items():
        asking(page, f"{server.address}/blocked", request)
        page.wait_for(f"watched.violations.includes('{directive}')")
    assert asking(page, f"{server.address}/blocked", FETCH_IN_A_WORKER) == "refused"
    assert asking(plain, f"{server.address}/allowed", FETCH_IN_A_WORKER) == "sent"
    assert "/allowed" in server.paths
    assert "/blocked" not in server.paths


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_no_fault_in_the_figures_the_panel_or_the_list_of_steps(lecture, theme):
    lecture.go_to_step(7)
    if theme == "dark":
        lecture.click_on("#theme")
    assert lecture.evaluate("document.documentElement.dataset.theme") == theme
    lecture.click_on("#show-panel")
    lecture.evaluate("document.querySelectorAll('#panel details, #keys').forEach(each => (each.open = true))")
    assert not lecture.accessibility_faults()
    lecture.click_on("#position")
    assert lecture.shown("#step-list a") == len(built_in("lecture").steps)
    assert not lecture.accessibility_faults()


def test_the_list_of_steps_shows_each_as_it_opens(exported, open_page):
    page = open_page(exported("lecture").as_uri(), before=(SILENT_WORKER,))
    page.wait_for("document.readyState === 'complete'")
    page.evaluate("document.querySelector('#position').click()")
    assert page.evaluate("""[...document.querySelectorAll("#step-list a")].every((link, index) =>
        link.querySelector("img").src ===
        document.querySelector(`#step-${index + 1} [data-presses="0"] img`).src)""")


def test_axe_would_find_a_button_with_no_name(lecture):
    lecture.evaluate("document.querySelector('nav').append(document.createElement('button'))")
    assert lecture.accessibility_faults() == ["button-name: <button></button>"]
    lecture.evaluate("document.querySelector('nav').lastChild.remove()")


def test_the_still_of_the_step_in_the_address_shows_and_pages_before_python_runs(exported, open_page):
    page = open_page(f"{exported('lecture').as_uri()}#3", before=(SILENT_WORKER,))
    assert (page.shown("#stills img"), page.shown("#step-3 img"), page.shown("#canvas")) == (1, 1, 0)
    assert page.shown("#waiting")
    assert "Coming alive" in page.text("#waiting")
    assert not page.accessibility_faults()
    page.press("PageDown", "PageDown")
    page.wait_for("location.hash === '#4'")
    assert (page.shown("#stills img"), page.shown("#step-4 img")) == (1, 1)


@pytest.mark.parametrize("off", ["scripts", "webassembly"])
def test_the_stills_remain_as_a_handout(exported, browser, off):
    steps = built_in("lecture").steps
    with launched(browser, **{off: False}) as connection:
        page = Page.opened(connection, exported("lecture").as_uri(), PHONE, before=())
        page.wait_for(f"{STATE} === '{'still' if off == 'scripts' else 'failed'}'")
        assert page.shown("#stills img") == page.shown("#stills h2") == len(steps)
        assert page.evaluate("[...document.images].every(each => each.naturalWidth > 1000 && each.alt)")
        assert steps[2].title in page.text("#step-3 h2")
        assert page.shown("#why-still")
        assert "WebAssembly" in page.text("#why-still")
        assert not page.shown("button, #canvas, #waiting")
        assert fits_its_width(page)
        if off == "webassembly":
            assert not page.accessibility_faults()


@pytest.mark.parametrize("size", [PHONE, TABLET], ids=["phone", "tablet"])
def test_on_an_upright_screen_the_figures_stack_and_the_controls_are_in_reach(lecture, size):
    lecture.go_to_step(7)
    lecture.resize(*size, pixel_ratio=2)
    lecture.wait_for(f"{lecture.element('#canvas')}.width === {2 * size[0]}")
    lecture.settle()
    upper, lower = (figure["rect"] for figure in lecture.state["figures"])
    assert upper[3] <= lower[1]
    assert min(right - left for left, _, right, _ in (upper, lower)) >= 0.95 * size[0]
    assert fits_its_width(lecture)
    for button in ("#back", "#next", "#play", "#undo", "#reset", "#show-panel"):
        left, top, width, height = lecture.box(button)
        assert 0 <= left <= size[0] - width and 0 <= top <= size[1] - height + 1, button
        assert min(width, height) >= 40, button
    assert not lecture.accessibility_faults()

    before, start = lecture.picture(), (lower[0] + 40, (lower[1] + lower[3]) / 2 - 60)
    lecture.touch(lecture.on_canvas(line(start, (start[0] + 90, start[1]))))
    lecture.settle()
    assert mismatch(lecture.picture(), before)


def test_on_a_phone_the_panel_does_not_squeeze_the_figures(lecture):
    lecture.resize(390, 760)
    lecture.settle()
    height = lecture.box("#canvas")[3]
    lecture.click_on("#show-panel")
    assert lecture.shown("#panel") and lecture.box("#canvas")[3] >= 0.9 * height


def test_a_frame_on_a_course_site_shows_one_step_and_hands_the_clicker_back(
    exported, open_page, server, site
):
    exported("lecture")
    slides = site / f"slides-{server.server_port}.html"
    slides.write_text(
        '<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">'
        '<iframe src="lecture.html#3" width="960" height="600" style="border: 0"></iframe>'
        "<script>onmessage = ({data}) => (globalThis.told = data)</script>"
    )
    server.paths.clear()
    outer = open_page(f"{server.address}/{slides.name}")
    (frame,) = outer.frames()
    frame.wait_until_live()
    step = built_in("lecture").steps[2]
    assert frame.state["controls"]["title"] == step.title
    assert not frame.shown("#position, #theme, #stills img, footer")
    assert frame.shown("#canvas, #play, #reset, #show-panel") == 4
    assert not frame.accessibility_faults()
    frame.click_on("#next")
    assert frame.place[1] == len(step.clicks) == 1
    assert outer.evaluate("globalThis.told") is None
    frame.keys("PageDown")
    assert outer.wait_for("globalThis.told") == '{"method":"next"}'
    assert frame.state["controls"]["title"] == step.title
    assert server.paths == [f"/{slides.name}", "/lecture.html"]


def test_lessons_in_a_folder_share_one_runtime_from_a_disk_and_from_a_site(exported, open_page, server):
    one = exported("pairs", "course/one.html", "--step=1", "--shared-runtime")
    two = exported("projection", "course/two.html", "--step=1", "--shared-runtime")
    (runtime,) = one.parent.glob("*.js")
    assert max(one.stat().st_size, two.stat().st_size) < sum(map(len, runtime_files().values())) / 4
    server.paths.clear()
    for address, lesson in ((one.as_uri(), "pairs"), (f"{server.address}/course/two.html", "projection")):
        page = open_page(address).wait_until_live()
        assert page.state["controls"]["title"] == built_in(lesson).steps[0].title
        assert not page.errors()
    assert server.paths == ["/course/two.html", f"/course/{runtime.name}"]


def test_a_page_without_its_shared_runtime_says_so_and_is_a_handout(exported, open_page, tmp_path):
    alone = tmp_path / "alone.html"
    alone.write_bytes(exported("pairs", "course/one.html", "--step=1", "--shared-runtime").read_bytes())
    page = open_page(alone.as_uri())
    page.wait_for(f"{STATE} === 'failed'")
    assert "runtime is not beside it" in page.text("#why-still")
    assert page.shown("#stills img") == 1
