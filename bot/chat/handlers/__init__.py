"""What the bot does with each kind of update. `bot.chat.app` routes to these."""
