"""Importing this makes a process ready to audit."""

import gc
import importlib

gc.disable()  # imports make many lasting objects and little garbage
for _module in ("xbrl.loader", "agents.team", "causes.explaining", "workers.child"):
    importlib.import_module(f"auditflow.{_module}")
gc.freeze()  # so that no collection copies the pages that forked workers share
gc.set_threshold(200_000, 20, 100)
gc.enable()
