import shutil

import pytest

from tests.fixtures.requirements import unavailable

_BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
_PLAIN_DRAWING = ["--disable-gpu", "--disable-software-rasterizer"]  # not an emulated GPU


def chromium():
    from playwright.sync_api import sync_playwright

    if not (path := next(filter(None, map(shutil.which, _BROWSERS)), None)):
        unavailable("The page's tests need Chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=_PLAIN_DRAWING)


browser = pytest.fixture(chromium, scope="module", name="browser")
