"""The review app: pages and a JSON API on the evidence store."""
