"""Importing this module loads all that an audit would import lazily, and tunes the collector."""

import gc


def _import_lazy_modules() -> None:
    import networkx  # noqa: F401

    import auditflow.agents.team
    import auditflow.causes.explaining
    import auditflow.workers.job
    import auditflow.xbrl.loader
    import auditflow.xbrl.validation  # noqa: F401


gc.disable()  # imports make many lasting objects and little garbage
_import_lazy_modules()
gc.freeze()  # so that no collection copies the pages that forked workers share
gc.set_threshold(200_000, 20, 100)
gc.enable()
