"""Reading sources, mining them, and searching what was found."""
