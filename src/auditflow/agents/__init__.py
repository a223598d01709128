"""The auditors as LangGraph graphs, and the policies that drive them."""
