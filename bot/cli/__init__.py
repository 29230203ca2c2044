"""The `dishbot` command."""
