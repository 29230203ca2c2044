"""docs/reference.md and the deployment files keep up with the commands and the settings."""

import re
from pathlib import Path

import pytest

from bot.cli.main import COMMANDS, build_parser
from bot.settings import Settings

ROOT = Path(__file__).parents[1]
COMMANDS_PART, SETTINGS_PART = (ROOT / "docs/reference.md").read_text(encoding="utf-8").split("## Settings")
SECTIONS = dict(re.findall(r"### `dishbot (\w+)(.*?)(?=###|\Z)", COMMANDS_PART, re.DOTALL))
SETTINGS = {"DISHBOT_DATA", *(f"DISHBOT_{name.upper()}" for name in Settings.model_fields)}
OPTION = re.compile(r"--[a-z][a-z-]+")


def test_the_reference_has_exactly_the_commands():
    assert list(SECTIONS) == list(COMMANDS)


@pytest.mark.parametrize("command", COMMANDS)
def test_the_reference_has_exactly_a_commands_options(command, capsys):
    with pytest.raises(SystemExit):
        build_parser(command).parse_args([command, "--help"])
    invocations = re.findall(r"^  (-.*?)(?:  |$)", capsys.readouterr().out, re.MULTILINE)

    assert {*OPTION.findall(SECTIONS[command]), "--help", "--data"} == set(
        OPTION.findall(" ".join(invocations))
    )


def test_the_reference_has_exactly_the_settings():
    assert set(re.findall(r"^\| `(DISHBOT_\w+)`", SETTINGS_PART, re.MULTILINE)) == SETTINGS


def test_the_deployment_files_use_real_settings_and_hold_no_secret():
    names = "Dockerfile", "compose.yaml", "dishbot.service", "dishbot-health.service", "settings.example"
    text = "\n".join((ROOT / "deploy" / name).read_text() for name in names)

    assert set(re.findall(r"DISHBOT_\w+", text)) <= SETTINGS
    assert not re.search(r"DISHBOT_(TOKEN|WEBHOOK_SECRET) *[=:] *\S", text)
