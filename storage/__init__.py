"""The three SQLite files, and the only home of SQL."""
