"""Standard taxonomies and the rules' published lists: obtain, compile once, cache by content."""
