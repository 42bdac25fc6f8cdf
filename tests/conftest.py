"""Fixtures that several test files share."""

import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def chromium():
    """The path of Chromium. Without one the test is skipped, except in CI, where it fails."""
    from chapter4.publish.paper.browser import find_browser

    try:
        return Path(find_browser())
    except ValueError:
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop("needs Chromium, Chrome or Edge; set CHAPTER4_BROWSER if it is in an unusual place")


@pytest.fixture(scope="module")
def browser(chromium):
    """Lives for one module only: Playwright's event loop would disturb other modules' kernels."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        yield browser
        browser.close()


@pytest.fixture
def page(browser):
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    yield page
    page.close()
