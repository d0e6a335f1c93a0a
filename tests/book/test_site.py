"""The real book, opened from file:// in a real browser."""

from pathlib import Path
from urllib.parse import urlparse
from urllib.request import url2pathname

import pytest

from permeda.build.project import Project

PROJECT = Project(Path(__file__).resolve().parents[2])
PHONE = {"width": 390, "height": 800}


@pytest.mark.parametrize("name", ["index", "search", *PROJECT.pages[1:]])
def test_a_page_is_sound_offline_and_on_a_phone(browser, quick_book, name):
    faults = []
    with browser.new_page(viewport=PHONE, offline=True) as page:
        page.on("console", lambda message: message.type == "error" and faults.append(message.text))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("request", lambda request: request.url.startswith("http") and faults.append(request.url))
        page.goto((quick_book / "site" / f"{name}.html").as_uri())
        assert page.locator(".math:not(:has(.katex)), .katex-error").all_inner_texts() == []
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
        assert "Quick preset" in page.locator(".bd-header-announcement").inner_text()
        assert page.locator("article img:not([alt]), article img[alt='']").count() == 0
        links = page.eval_on_selector_all("a[href]", "links => links.map(link => link.href)")
    files = {Path(url2pathname(urlparse(link).path)) for link in links if link.startswith("file:")}
    assert [file for file in files if not file.exists()] == []
    assert faults == []


@pytest.mark.parametrize("name", PROJECT.chapters[1:])
def test_no_table_is_clipped_on_a_laptop(browser, quick_book, name):
    with browser.new_page(viewport={"width": 1280, "height": 800}) as page:
        page.goto((quick_book / "site" / f"{name}.html").as_uri())
        page.eval_on_selector_all("details.folded-table", "all => all.forEach(one => one.open = true)")
        page.wait_for_function(
            "[...document.querySelectorAll('.table-scroll')].every(box => box.scrollWidth <= box.clientWidth)"
        )
