"""The views: chat, map and command line."""
