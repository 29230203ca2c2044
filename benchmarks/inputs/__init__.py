"""The data that the rows run on."""
