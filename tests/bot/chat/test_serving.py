"""The webhook, the map beside the bot, and the outside geocoder."""

import asyncio
import json
import socket
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from telegram import Bot

from bot.chat.serving import receiving
from bot.chat.serving.heartbeat import Heartbeat, diagnose
from bot.chat.serving.transport import Transport
from bot.settings import Settings
from tests.fake_telegram import RunningBot
from tests.made_up import HOME

fetch = build_opener(ProxyHandler({})).open


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as server:
        return server.getsockname()[1]


def test_the_webhook_takes_only_updates_that_carry_its_secret(own_telegram, town):
    diner, port = own_telegram.person(), free_port()
    location = {"latitude": HOME.lat, "longitude": HOME.lon}
    message = {"message_id": 1, "date": 1, "chat": diner.chat, "from": diner.user, "location": location}

    def post(number, secret):
        headers = {"X-Telegram-Bot-Api-Secret-Token": secret} if secret else {}
        body = json.dumps({"update_id": number, "message": message}).encode()
        try:
            return fetch(Request(f"http://127.0.0.1:{port}/hook", body, headers)).status
        except HTTPError as error:
            return error.code

    settings = {
        "webhook_url": "https://bot.example.org/hook",
        "webhook_secret": "s3cret",
        "webhook_port": port,
    }
    with RunningBot(own_telegram, town.root, **settings) as bot:
        assert own_telegram.state.webhook["secret_token"] == "s3cret"
        assert "callback_query" in own_telegram.state.webhook["allowed_updates"]
        assert [post(1, None), post(2, "guess"), post(3, "s3cret"), post(3, "s3cret")] == [403, 403, 200, 200]
        assert bot.stop() == 0
    (reply,) = diner.seen()
    assert "Heron House" in reply.text
    assert not own_telegram.polled.is_set()


async def test_health_follows_what_telegram_says_of_the_webhook(own_telegram, town, monkeypatch):
    monkeypatch.setattr(receiving, "_WEBHOOK_CHECK_SECONDS", 0.05)
    url, state = "https://bot.example.org/hook", own_telegram.state
    settings = Settings(webhook_url=url, webhook_secret="s3cret", webhook_port=free_port())

    async def health_becomes(words):
        async with asyncio.timeout(20):
            while words not in (diagnose(town) or "well"):
                await asyncio.sleep(0.01)

    transport = Transport(own_telegram.url)
    bot = Bot(own_telegram.token, f"{own_telegram.url}/bot", request=transport, get_updates_request=transport)
    async with bot:
        with Heartbeat(town) as heartbeat:
            listening = asyncio.create_task(receiving.Receiver(bot, heartbeat, print, list).listen(settings))
            await health_becomes("well")
            state.webhook_trouble = {
                "pending_update_count": 3,
                "last_error_date": int(time.time()) + 60,
                "last_error_message": "Connection refused",
            }
            await health_becomes("Connection refused")
            state.webhook_trouble |= {"pending_update_count": 0}
            await health_becomes("well")
            state.webhook = None
            await health_becomes("changed the webhook")
            listening.cancel()
            await asyncio.wait([listening])


def test_the_map_is_a_mini_app_in_private_and_a_link_in_groups(own_telegram, town):
    port = free_port()
    with RunningBot(own_telegram, town.root, public_url="https://map.example.org", map_port=port):
        private = own_telegram.person().share(*HOME).button("Map")
        shared = own_telegram.person(chat=own_telegram.group()).say("/near 37.76, -122.42").button("Map")
        assert "web_app" in own_telegram.person().say("/map").button("Map")
        assert b"<html" in fetch(f"http://127.0.0.1:{port}/").read()
    assert private["web_app"]["url"].startswith("https://map.example.org/")
    assert shared["url"].startswith("https://map.example.org/")
    assert "37.7" not in shared["url"]


@pytest.fixture
def nominatim():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(
                json.dumps([{"lat": HOME.lat, "lon": HOME.lon, "display_name": "Museum"}]).encode()
            )

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}", asked
        server.shutdown()


def test_the_geocoder_gets_only_what_the_index_does_not_know(own_telegram, town, nominatim):
    url, asked = nominatim
    diner = own_telegram.person()
    with RunningBot(own_telegram, town.root, geocoder_url=url):
        for text in ("Alder Street", "hello", "37.76, -122.42", "37.76, -222.42"):
            diner.say(text)
        diner.ask_inline("Railway Museum")
        assert asked == []
        for _ in range(2):
            reply = diner.say("Railway Museum")
    assert "Heron House" in reply.text
    assert "OpenStreetMap" in reply.text
    assert len(asked) == 1
