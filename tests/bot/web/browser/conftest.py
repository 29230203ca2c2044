"""One real Chromium for the session. It can resolve no name, so only the tests' own servers answer it."""

import pytest_asyncio
from aiohttp import web
from aiohttp.test_utils import TestServer
from playwright.async_api import async_playwright, expect

from tests import chromium
from tests.bot.web.browser.driving import PHONE, settled
from tests.bot.web.town import serve

FLAGS = [
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-3d-apis",
]
TILE = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"/>'

shared = pytest_asyncio.fixture(scope="session", loop_scope="session")
expect.set_options(timeout=20_000)


@shared
async def browser():
    assert chromium.find(), chromium.MISSING
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium.find(), args=FLAGS)
        yield browser
        await browser.close()


@shared
async def site(town_folder):
    async with serve(town_folder) as root:
        yield root


@shared
async def tile_server():
    """Serves blank tiles under /tiles, and nothing else."""

    async def tile(_):
        return web.Response(text=TILE, content_type="image/svg+xml")

    app = web.Application()
    app.router.add_get("/tiles/{z}/{x}/{y}", tile)
    async with TestServer(app) as server:
        yield str(server.make_url(""))


@pytest_asyncio.fixture(loop_scope="session")
async def visit(browser, site):
    """Opens the page. A script error or a breach of the security policy fails the test."""
    pages, faults = [], []

    async def open_page(address="", screen=PHONE, *, root=site, script=None, **options):
        page = await browser.new_page(**{"reduced_motion": "reduce", "locale": "en-US"} | screen | options)
        pages.append(page)
        page.on("pageerror", faults.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        if script:
            await page.add_init_script(script)
        await page.goto(root + address)
        await settled(page)
        return page

    yield open_page
    for page in pages:
        await page.close()
    assert not faults
