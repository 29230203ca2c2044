"""The bot's wording, one TOML file per language.

A phrase is Telegram HTML with `{named}` blanks. One that depends on `{n}` may have a second form, `KEY_one`.
"""

import tomllib
from functools import cache
from importlib.resources import files

LANGUAGES = {"en": "English", "zh-Hant": "繁體中文", "zh-Hans": "简体中文"}


def language_for(code: str | None) -> str:
    """The nearest of `LANGUAGES` to a client's IETF tag."""
    language, *rest = (code or "").lower().replace("_", "-").split("-")
    if language not in ("zh", "yue"):
        return "en"
    traditional = language == "yue" or {"hant", "tw", "hk", "mo"}.intersection(rest)
    return "zh-Hant" if traditional and "hans" not in rest else "zh-Hans"


@cache
def phrases(language: str) -> dict[str, str]:
    """By `section.key`."""
    sections = tomllib.loads((files(__name__) / f"{language}.toml").read_text(encoding="utf-8"))
    return {f"{name}.{key}": text for name, section in sections.items() for key, text in section.items()}
