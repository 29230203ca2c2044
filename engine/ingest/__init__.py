"""Reads the sources into the corpus and has the index rebuilt. Import the module you need: some are heavy."""
