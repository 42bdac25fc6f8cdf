"""Fixtures that several test files share."""

import os
import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def chromium():
    """The path of Chromium. Without one the test is skipped, except in CI, where it fails."""
    for name in ("chromium", "chromium-browser", "google-chrome", "chrome", "msedge"):
        if path := shutil.which(name):
            return Path(path)
    stop = pytest.fail if os.environ.get("CI") else pytest.skip
    stop("needs Chromium, Chrome or Edge on the PATH")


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
