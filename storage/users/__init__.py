"""users.db: what diners chose, and what operators fixed."""
