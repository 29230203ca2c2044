"""The small network that finds food mentions and judges each, over whole arrays of tokens at a time."""
