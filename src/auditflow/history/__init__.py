"""Reading what `--previous` names, and choosing from it what was filed before a filing."""
