"""Running the official validators on a copy of a filing."""

import json
import posixpath
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from auditflow.environment import Environment
from auditflow.errors import TaxonomyError, UndecidedError
from auditflow.settings import Settings
from auditflow.validators.installation import Installation, find_validator
from auditflow.validators.job import Job
from auditflow.validators.logs import read_edgar, read_xule, tidied
from auditflow.validators.rule_sets import constants_for, rule_set_for
from auditflow.xbrl import markup
from auditflow.xbrl.messages import ValidatorRun
from auditflow.xbrl.submission import Submission

_INDIRECT = str(Path(__file__).with_name("indirect_import.py"))
_ISOLATED = ("--internetConnectivity", "offline", "--disablePersistentConfig")


def with_validators(
    env: Environment,
    submission: Submission,
    validators: Sequence[Installation],
    settings: Settings,
    offline: bool,
) -> Environment:
    """`submission` must have its attachments."""
    if not validators:
        return env
    runs = {each.name: _run(each, env, submission, settings, offline) for each in validators}
    return env.with_filing(validator_runs=runs)


def _run(
    validator: Installation,
    env: Environment,
    submission: Submission,
    settings: Settings,
    offline: bool,
) -> ValidatorRun:
    from auditflow.validators.process import run_in_process

    assert validator.folder and validator.version
    with TemporaryDirectory(prefix="auditflow-") as folder:
        scratch, rule_set = Path(folder).resolve(), None
        try:
            if validator.name == "xule":
                rule_set = rule_set_for(env, validator.folder, settings, scratch)
                plugins, options = {"xule": validator.folder}, _xule_options(rule_set)
                loaded = ["xule"]
            else:
                plugins = _edgar_plugins(validator.folder, settings)
                options = ["--disclosureSystem", "efm-pragmatic", "--validate"]
                loaded = [_INDIRECT if name == "xule" else name for name in plugins]
            names = _copy(submission, filing := scratch / "filing")
            arguments = [*_loading(submission, filing, loaded), *options]
            addresses = {url: n for url, n in submission.aliases.items() if markup.is_url(url)}
            job = Job(arguments, plugins, filing, names, addresses, rule_set, settings, offline)
            log = run_in_process(job, scratch)
        except (TaxonomyError, UndecidedError) as error:
            url = getattr(error, "url", None)
            run = ValidatorRun(validator.version, failures=(str(error),), missing_file=url)
        else:
            log = tidied(log, filing)
            is_xule, version = validator.name == "xule", validator.version
            run = (
                read_xule(log, version) if is_xule else read_edgar(log, version, env.taxonomy.year)
            )
    unseen = (*submission.damaged, *(_unfiled(submission) if validator.name == "edgar" else ()))
    failures, is_conclusive = (*run.failures, *unseen), run.is_conclusive and not unseen
    name = rule_set.name if rule_set else None
    return run._replace(failures=failures, is_conclusive=is_conclusive, rule_set=name)


def _unfiled(submission: Submission) -> Iterator[str]:
    """What EDGAR would see in another way than its validator did."""
    for name in submission.other_pages if submission.is_alone else ():
        yield f"{name} is tagged apart from the main document, and was not validated; audit it too"
    names = [*submission.documents, *submission.attachments]
    folder = posixpath.dirname(submission.entries[0])
    if elsewhere := [name for name in names if posixpath.dirname(name) != folder]:
        yield f"a submission has no folders, and {elsewhere[0]} is not beside the main document"


def _edgar_plugins(folder: Path, settings: Settings) -> dict[str, Path]:
    """By the names under which the SEC's plug-in looks for its parts, and for XULE."""
    plugins = {f"EDGAR/{part}": folder / part for part in ("validate", "transform")}
    xule = find_validator("xule", settings.model_copy(update={"xule_rule_set": None}))
    return plugins | ({"xule": xule.folder} if xule.folder and not xule.missing else {})


def _xule_options(rule_set: Path) -> list[str]:
    constants = constants_for(rule_set)
    saved = ["--xule-args-file", str(constants)] if constants else []
    return ["--xule-run", "--xule-rule-set", str(rule_set), *saved]


def _loading(submission: Submission, filing: Path, plugins: list[str]) -> list[str]:
    entries = [{"file": str(filing / name)} for name in submission.entries]
    is_set = len(entries) > 1
    return [
        *("--file", json.dumps([{"ixds": entries}] if is_set else entries)),
        *("--plugins", "|".join(plugins + ["inlineXbrlDocumentSet"] * is_set)),
        *("--logFile", "logToBuffer", *_ISOLATED),
    ]


def _copy(submission: Submission, folder: Path) -> list[str]:
    files = submission.documents | submission.supplements.documents | submission.attachments
    for name, data in files.items():
        if not markup.is_inside(name):
            raise UndecidedError(f"the name {name} leads out of the filing; rename that file")
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return list(files)
