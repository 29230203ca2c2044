"""Turns answers into messages. Everything here is pure, and none of it needs Telegram's library."""

from bot.chat.render.lists import Surroundings, listing
from bot.chat.render.markup import plain_text
from bot.chat.render.words import Words
from bot.chat.search import Search
from engine.search import Answer


def plain_answer(answer: Answer, search: Search, language: str = "en", miles: bool = False) -> str:
    """The bot's message for a terminal: no markup and no buttons, with links as full URLs."""
    return plain_text(listing(Words(language, miles), search, answer, Surroundings()).text)
