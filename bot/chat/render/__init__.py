"""Turns answers into messages. Everything here is pure, and none of it needs Telegram's library."""
