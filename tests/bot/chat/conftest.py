import pytest

from tests.bot.chat.town import ADMIN, places
from tests.fake_telegram import FakeTelegram, RunningBot
from tests.made_up import build_index


@pytest.fixture(scope="session")
def bot(tmp_path_factory):
    """One real bot for every test that leaves it running. Each test brings its own people."""
    folder = build_index(tmp_path_factory.mktemp("town"), places())
    with FakeTelegram() as telegram:
        telegram.person(ADMIN)
        with RunningBot(telegram, folder.root, admins=[ADMIN], log_level="debug") as running:
            yield running
            assert "Traceback" not in running.log


@pytest.fixture
def telegram(bot):
    return bot.telegram


@pytest.fixture
def diner(telegram):
    return telegram.person()


@pytest.fixture
def own_telegram():
    """For a test that starts a bot of its own."""
    with FakeTelegram() as telegram:
        yield telegram


@pytest.fixture
def town(tmp_path):
    return build_index(tmp_path / "town", places())
