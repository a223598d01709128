"""The code that runs in a validator's process: Arelle's own command, on our taxonomy cache."""

import logging
import os
import pickle
import re
import sys
import threading
from pathlib import Path
from typing import Any

from arelle import CntlrCmdLine
from arelle.ModelManager import ModelManager
from arelle.WebCache import WebCache

from auditflow.errors import TaxonomyError
from auditflow.taxonomy import addresses
from auditflow.taxonomy.sources import PublishedFiles
from auditflow.validators.job import Job, Log
from auditflow.xbrl import markup
from auditflow.xbrl.message_log import MessageLog
from auditflow.xbrl.sandbox import replaced, sec_transforms

# The addresses by which the SEC's copies of the rule sets ask for files that lie beside them.
_BESIDE_RULE_SET = re.compile(r"[/\\]__xule_resources_dir__[/\\]|/resources/Taxonomies/")


class _Files:
    """Answers Arelle's requests for plug-ins and published files. Arelle downloads nothing."""

    def __init__(self, job: Job) -> None:
        self._job, self._sources = job, PublishedFiles(job.settings, job.offline)
        self.unavailable: dict[str, str] = {}

    def path_of(self, address: str) -> Path | None:
        job = self._job
        if address in job.plugins:
            return job.plugins[address]
        if address in job.addresses:
            return job.filing / job.addresses[address]
        if job.rule_set and _BESIDE_RULE_SET.search(address):
            beside = job.rule_set.with_name(re.split(r"[/\\]", address)[-1])
            if beside.is_file():
                return beside
        return self._published(address) if markup.is_url(address) else None

    def _published(self, url: str) -> Path:
        scratch = self._job.filing.parent
        if url not in self.unavailable:
            try:
                return self._sources.obtain(addresses.as_served(url)).as_file(scratch / "published")
            except TaxonomyError as error:
                self.unavailable[url] = str(error)
        return scratch / "not downloaded"

    def name_of(self, uri: str) -> str:
        if (path := Path(uri)).is_relative_to(self._job.filing):
            return path.relative_to(self._job.filing).as_posix()
        return self._job.addresses.get(uri, uri)


def run(job: Job) -> Log:
    files, statuses = _Files(job), list[tuple[str, int]]()
    log = MessageLog(files.name_of, job.names)
    find: Any = WebCache.getfilename
    load_transforms: Any = ModelManager.loadCustomTransforms

    def getfilename(cache: Any, url: str | None, *rest: Any, **options: Any) -> Any:
        path = url and files.path_of(url)
        return str(path) if path else find(cache, url, *rest, **options)

    def with_transforms(manager: Any) -> None:
        load_transforms(manager)
        manager.customTransforms = manager.customTransforms or sec_transforms()

    def note_status(manager: Any, status: str | None, *rest: Any, **options: Any) -> None:
        statuses.append((status or "", len(log.messages)))

    with replaced(
        (WebCache, "getfilename", getfilename),
        (ModelManager, "loadCustomTransforms", with_transforms),
        (ModelManager, "showStatus", note_status),
        (logging.getLogger("arelle"), "log", log.log),
        *log.hooks(),
    ):
        CntlrCmdLine.parseAndRun(job.arguments)
    return Log(log.messages, statuses, files.unavailable)


def _end_with_parent() -> None:
    """The parent holds our input open, even if it has no time to stop us."""
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_end_with_parent, daemon=True).start()
    given, answer = map(Path, sys.argv[1:])
    answer.write_bytes(pickle.dumps(run(pickle.loads(given.read_bytes()))))
    os._exit(0)  # freeing a whole taxonomy takes seconds
