"""The commands, which `cli/app.py` lists."""
