"""The map page and its JSON API. `serving` runs them, and `page_url` links to them."""

from bot.web.links import page_url
from bot.web.server import serving

__all__ = ["page_url", "serving"]
