"""The explorer and saved pages, in headless Chromium."""

import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect, sync_playwright

import whichsense as ws
from tests.conftest import need, run

MARKUP = '<img src=x onerror="document.title=1"> The dog </textarea><script>document.title=1</script> &amp; "barks"'
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
VIEWS = ["/", "/?compare=window", "/pair", "/matrix", "/browse?word=dog"]


@pytest.fixture(scope="module")
def browser():
    need(chromium := shutil.which("chromium") or shutil.which("chromium-browser"), "Chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def page(browser, server):
    page = browser.new_page(base_url=server)
    page.set_default_timeout(120_000)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    yield page
    page.close()
    assert all(url.startswith((server, "file:", "data:")) for url in requests)


def test_tagging_by_keyboard_and_by_link(page):
    page.goto("/")
    page.get_by_role("textbox").fill("She sat on the bank of the river.")
    page.get_by_label("Window", exact=True).press("Enter")
    page.wait_for_url("**/?text=She*")
    page.goto(page.url)
    page.get_by_role("button", name="Tag", exact=True).focus()
    for key in ("Tab", "Tab", "Enter"):
        page.keyboard.press(key)
    card = page.get_by_role("dialog", name="Senses of bank")
    expect(card.locator("li").first).to_contain_text("sloping land")
    expect(card.locator("table")).to_contain_text("river")
    page.keyboard.press("Escape")
    expect(card).to_be_hidden()


def test_disagreements_are_marked(page):
    text = "A crane lifted the steel beams."
    page.goto("/?" + urlencode({"text": text, "compare": "first"}))
    pairs = zip(ws.disambiguate(text), ws.disambiguate(text, method="first"), strict=True)
    expect(page.locator("button.differs > span")).to_have_text(
        [a.text for a, b in pairs if a.sense != b.sense]
    )


def test_from_heat_map_to_two_words_to_browsing(page):
    page.goto("/matrix?words=dentist,farmer&measure=wup")
    page.get_by_title("dentist, farmer").click()
    expect(page.locator(".measures tr")).to_have_count(14)
    expect(page.locator("mark").first).to_be_visible()
    page.locator(".apex").first.get_by_role("link", name="person.n.01").click()
    expect(page.locator("dl")).to_contain_text("organism.n.01")


@pytest.mark.parametrize("view", VIEWS)
def test_phone_width_in_light_and_dark(page, view):
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(view)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    inks = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        inks.add(page.evaluate("getComputedStyle(document.body).color"))
    assert len(inks) == 2


def stays_text(page):
    return page.locator("img, script").count() == 0 and page.title() != "1"


def test_markup_stays_text_in_every_view(page):
    for path, name in (("/pair", "a"), ("/matrix", "words"), ("/browse", "word"), ("/", "text")):
        page.goto(f"{path}?{urlencode({name: MARKUP})}")
        expect(page.locator(f"[name={name}]")).to_have_value(MARKUP)
        assert stays_text(page)


def shown_text(page):
    return page.locator(".text").evaluate(
        "e => { e.querySelectorAll('small').forEach(s => s.remove()); return e.textContent }"
    )


def test_a_saved_page_and_a_notebook(page, tmp_path):
    run("tag", MARKUP, "-o", saved := tmp_path / "tagged.html")
    (cell := tmp_path / "cell.html").write_text(
        ws.disambiguate(MARKUP)._repr_html_()
        + ws.measure("wup").explain("dog", "cat")._repr_html_(),
        encoding="utf-8",
    )
    for path in (saved, cell):
        page.goto(path.as_uri())
        page.locator("button.word", has_text="dog").click()
        expect(page.get_by_role("dialog")).to_contain_text("dog.n.01")
        assert stays_text(page)
        assert shown_text(page) == MARKUP
    expect(page.locator(".apex")).to_have_text("carnivore.n.01")
