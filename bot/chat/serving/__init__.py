"""Keeps the bot connected: transport, rates, retries, shutdown and health."""
