"""Filings whose files the store keeps, and waiting for what the app does with them."""

import time

import auditflow
from auditflow.store import kept_files

RULES = "0015,0117,0126,tieout"


def keep(store, path, rules=RULES, **options):
    """Audits a container or a folder, as an upload does. Returns the run and its result."""
    result = auditflow.audit(path, rules=rules, offline=True, **options)
    run = store.save(result)
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    kept_files.keep(store, result.filing.sha256, {file.name: file.read_bytes() for file in files})
    return run, result


def settled(client, address):
    """The reply once a page no longer refreshes itself, or JSON is no longer under way."""
    for _ in range(2400):
        reply = client.get(address)
        is_json = address.startswith("/api/")
        state = reply.json().get("state") if is_json else None
        is_waiting = state in ("searching", "running", "waiting", "auditing")
        if not (is_waiting or 'http-equiv="refresh"' in reply.text):
            return reply
        time.sleep(0.1)
    raise TimeoutError(address)


def balance_sheet(draft, goodwill=-77_350):
    """Its one fault is the sign of goodwill. Land is in no sum."""
    draft.calculation("Balance", "Assets", ["Cash", "InventoryNet", "Goodwill"])
    draft.show("Balance", "Land")
    lines = {"Cash": 412_908, "InventoryNet": 96_366, "Goodwill": goodwill, "Assets": 586_624}
    rows = (
        f"<tr><td>{name}</td><td>{draft.printed(name, value)}</td></tr>"
        for name, value in (lines | {"Land": 31_775}).items()
    )
    draft.body += f"<table>{''.join(rows)}</table>"
    return draft
