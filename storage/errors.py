class Refusal(Exception):
    """Something the user can put right. The message names the cause and the remedy, in a line or two."""
