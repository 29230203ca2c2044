"""The other tests prove little unless the fake refuses what Telegram refuses."""

import json
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.fake_telegram import TOKEN, FakeTelegram
from tests.fake_telegram.markup import parse_text


@pytest.fixture(scope="module")
def server():
    with FakeTelegram() as telegram:
        yield telegram


def inline(**button):
    return {"text": "a", "reply_markup": {"inline_keyboard": [[{"text": "b", **button}]]}}


@pytest.mark.parametrize(
    ("parameters", "description"),
    [
        ({}, "message text is empty"),
        ({"text": " "}, "text must be non-empty"),
        ({"text": "🍜" * 2049}, "message is too long"),
        ({"text": "é < b"}, 'Unsupported start tag "" at byte offset 3'),
        ({"text": "<b>a</i>"}, 'Unmatched end tag at byte offset 4, expected "</b>", found "</i>"'),
        ({"text": "<b>a"}, 'Can\'t find end tag corresponding to start tag "b"'),
        ({"text": f'<a href="https://a.example/{"x" * 9000}">a</a>'}, "ENTITIES_TOO_LONG"),
        (inline(callback_data="麵" * 22), "BUTTON_DATA_INVALID"),
        (inline(), "Text buttons are unallowed in the inline keyboard"),
        (inline(url="http://nodot"), "Wrong HTTP URL"),
        (inline(web_app={"url": "https://a.example"}), "BUTTON_TYPE_INVALID"),
        (
            {"text": "a", "reply_markup": {"keyboard": [[{"request_location": True}]]}},
            "in private chats only",
        ),
        ({"text": "a", "message_thread_id": 5}, "message thread not found"),
        ({"text": "a", "reply_parameters": {"message_id": 5}}, "message to be replied not found"),
        ({"text": "a", "chat_id": 5}, "chat not found"),
        ({"text": "a", "colour": "red"}, "has no parameter colour"),
    ],
)
def test_refusals(server, parameters, description):
    fields = {"chat_id": server.group()["id"], "parse_mode": "HTML"} | parameters
    form = urlencode(
        {name: value if isinstance(value, str) else json.dumps(value) for name, value in fields.items()}
    )
    with pytest.raises(HTTPError) as refused:
        build_opener(ProxyHandler({})).open(f"{server.url}/bot{TOKEN}/SENDMESSAGE", form.encode())
    body = json.load(refused.value)
    assert (refused.value.code, body["error_code"]) == (400, 400)
    assert body["description"].startswith("Bad Request: ")
    assert body["description"].endswith(description)


def test_what_is_dropped_without_an_error():
    assert parse_text('<a href="http://nodot">a</a> & &nbsp;', "HTML") == {
        "text": "a & &nbsp;",
        "entities": [],
    }
    assert len(parse_text("<b>a</b> " * 101, "HTML")["entities"]) == 100
