"""Many small filings on one taxonomy, and the means to watch a screening of them."""

import json
import signal
import subprocess
import sys
import time
import zipfile
from contextlib import suppress
from pathlib import Path

import psutil
import sqlalchemy as sa

from support.draft import NOW, Draft


class Batch:
    def __init__(self, root: Path):
        self._root, self.folder, self.taxonomy = root, root / "filings", root / "taxonomy"
        self.folder.mkdir(parents=True)

    def unpacked(self, name, findings=0, lines=3, inline=False):
        """Returns its folder. Each finding is a negative Goodwill, in a year of its own."""
        draft = Draft(self._root, cover=False)
        draft.folder = self._root / "unpacked" / name
        draft.text("dei:DocumentType", "10-K")
        draft.text("dei:DocumentPeriodEndDate", NOW)
        draft.text("dei:EntityRegistrantName", f"{name} Inc")
        parts = [f"ex:Part{number}" for number in range(lines)]
        draft.calculation("Position", "Assets", parts)
        for concept, value in {"Assets": lines, "Goodwill": 1, **dict.fromkeys(parts, 1)}.items():
            draft.fact(concept, value)
        for year in range(findings):
            draft.fact("Goodwill", -5, period=f"{2020 - year}-12-31")
        return draft.write(inline).parent

    def zip(self, name, *arguments, **options):
        path = self.folder / f"{name}.zip"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for file in sorted(self.unpacked(name, *arguments, **options).iterdir()):
                archive.write(file, file.name)
        return path

    def zips(self, count):
        return [self.zip(f"f{number:04}", findings=number % 3) for number in range(count)]


def start_screen(*arguments, **options):
    """In a session of its own, as a terminal's job is. Its standard output is JSON lines."""
    command = [sys.executable, "-m", "auditflow", "screen", "--rules", "core", "--format", "jsonl"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    return psutil.Popen(
        [*command, *map(str, arguments)],
        text=True,
        start_new_session=True,
        # Tests that run as a background job would hand down its deafness to Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    )


def reports(output):
    return [json.loads(line) for line in output.splitlines()]


def wait_for(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return value


def is_gone(process):
    with suppress(psutil.NoSuchProcess):
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    return True


def store_contents(url):
    """Every row of every table, but for times, and with serial numbers replaced by content."""
    engine = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"))
    schema = sa.MetaData()
    with engine.connect() as connection:
        schema.reflect(connection)
        rows = {
            name: [dict(row) for row in connection.execute(table.select()).mappings()]
            for name, table in schema.tables.items()
        }
    engine.dispose()
    names = {run["id"]: run["digest"] for run in rows["runs"]}
    findings = {row["serial"]: (names[row["run"]], row["id"]) for row in rows["findings"]}

    def comparable(table, row):
        kept = {key: bool(value) if key.endswith("_at") else value for key, value in row.items()}
        for key in {"run", "id" if table == "runs" else "run"} & kept.keys():
            kept[key] = names.get(kept[key])
        if table == "drafts":
            del kept["position"]  # a time
        for key in {"finding", "serial"} & kept.keys():
            kept[key] = findings[kept[key]]
        return repr(kept)

    return {table: sorted(comparable(table, row) for row in rows[table]) for table in rows}
