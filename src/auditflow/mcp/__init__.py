"""AuditFlow as a Model Context Protocol server, for an analyst's own assistant."""
