"""Language models as policies. Only `endpoint` imports the openai SDK."""
