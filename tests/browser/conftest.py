"""Browsers for the tests. They see the site only as a visitor does, so these tests take no `db` fixture."""

import pytest

from tests.browser.chromium import PATIENCE_MS, PHONE, chromium, chromium_path


@pytest.fixture(scope="package")
def browser():
    """It closes with this package, as Django refuses queries while Playwright's event loop runs."""
    if chromium_path() is None:
        pytest.skip("No Chromium on PATH: install it, for example with `apt install chromium`.")
    with chromium() as launched:
        yield launched


@pytest.fixture
def open_browser(browser, live_site):
    """Opens a new visitor's page on a phone. A script error or a breach of the CSP fails the test."""
    contexts, faults = [], []

    def open_page(**options):
        defaults = {"base_url": live_site.url, "viewport": PHONE, "reduced_motion": "reduce", "locale": "it-IT"}
        contexts.append(browser.new_context(**defaults | options))
        contexts[-1].set_default_timeout(PATIENCE_MS)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_browser):
    return open_browser()
