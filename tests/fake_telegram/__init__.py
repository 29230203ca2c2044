"""A strict stand-in for the Bot API server, on loopback, and the people who talk to a bot through it.

with FakeTelegram() as telegram, RunningBot(telegram, data_folder, admins=[7]) as bot:
    reply = telegram.person().share(25.04, 121.54)
    assert "Noodle" in reply.text
"""

from tests.fake_telegram.errors import Refused
from tests.fake_telegram.people import Person, Shown
from tests.fake_telegram.process import RunningBot
from tests.fake_telegram.server import TOKEN, Call, FakeTelegram

__all__ = ["TOKEN", "Call", "FakeTelegram", "Person", "Refused", "RunningBot", "Shown"]
