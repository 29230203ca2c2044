import pytest

from tests.bot.web import town


@pytest.fixture(scope="session")
def town_folder(tmp_path_factory):
    return town.build(tmp_path_factory.mktemp("town"))
