"""Times dishbot beside its baselines. docs/speed.md gives the method."""
