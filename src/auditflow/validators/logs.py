"""Reading a validator's log: what it says of the filing, and what it failed to check."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from auditflow.taxonomy import addresses
from auditflow.validators.job import Log
from auditflow.xbrl.messages import Message, Validation, ValidatorRun

_RULE = "Processing rule "
_FILER_MANUAL = re.compile(r"validating .* filing rules")
# The SEC's plug-in logs these as warnings, when one of the DQC's rules raises.
_DQC_FAILURE = re.compile(r"xule[.:]|DQC\..*\.incomplete$")
_MISPRINT = re.compile(r"(?<=DQC\.US\.)0(?=\d{4}\.)")  # the DQC's 00184
_FIRST_XULE_YEAR = 2025  # for earlier taxonomies, the SEC's plug-in has the DQC's rules itself


def tidied(log: Log, filing: Path) -> Log:
    """Without the folder of the filing's copy, which is another on each run."""
    folders = re.compile("|".join(re.escape(f"{each}{os.sep}") for each in (filing, filing.parent)))
    messages = [
        m._replace(code=_MISPRINT.sub("", m.code), text=folders.sub("", m.text))
        for m in log.messages
    ]
    statuses = [(_MISPRINT.sub("", status), at) for status, at in log.statuses]
    return log._replace(messages=messages, statuses=statuses)


def read_edgar(log: Log, version: str, year: int | None) -> ValidatorRun:
    """DQC rules only warn, so a failure among them leaves EDGAR's answer known."""
    dqc = [m for m in log.messages if m.level != "info" and _DQC_FAILURE.match(m.code)]
    # Without a standard file it would blame the filing for all that the file declares.
    dqc_start = next((at for status, at in log.statuses if status.startswith(_RULE)), None)
    lacking = [url for url in log.unavailable if addresses.is_at_publisher(url)]
    if lacking and dqc_start is None:
        return ValidatorRun(
            version, failures=(log.unavailable[lacking[0]],), missing_file=lacking[0]
        )
    of_filing = (
        message
        for position, message in enumerate(log.messages)
        if message not in dqc and not _is_of_rules_taxonomy(message, position, dqc_start)
    )
    validation = Validation.of(of_filing)
    failures = list(validation.failures)
    if not any(_FILER_MANUAL.match(status) for status, _ in log.statuses):
        failures.append("it did not come to the Filer Manual's checks")
    failures += [m.text for m in validation.messages if m.code == "arelle:nonIxdsDocument"]
    is_conclusive = not failures
    failures += [f"a rule of the DQC's failed to run ({m.code}: {m.text})" for m in dqc]
    failures += [log.unavailable[url] for url in lacking]
    lacks_xule = any(message.code == "arelle.xulePluginNotLoaded" for message in log.messages)
    if lacks_xule and (year or 0) >= _FIRST_XULE_YEAR:
        failures.append("the DQC's rules that EDGAR applies need XULE; set AUDITFLOW_XULE_PLUGIN")
    rules = frozenset(() if dqc or lacking else (rule for rule, _ in _by_rule(log)))
    found = validation.messages, tuple(failures), is_conclusive
    return ValidatorRun(version, *found, rules=rules, missing_file=next(iter(lacking), None))


def read_xule(log: Log, version: str) -> ValidatorRun:
    """What it says while it loads the filing is left to the validity rules."""
    found, failures, rules = [], [], set()
    for rule, messages in _by_rule(log):
        found += [message for message in messages if _is_of(rule, message)]
        if failed := [m for m in messages if m.level == "error" and m.code.startswith("xule")]:
            failures += [f"it failed to run {message.text}" for message in failed]
        else:
            rules.add(rule)
    failures = [*log.unavailable.values(), *failures, *Validation.of(log.messages).failures]
    if not (rules or failures):
        errors = (message.text for message in log.messages if message.level == "error")
        failures.append(f"it ran no rule ({next(errors, 'the rule set has none')})")
    return ValidatorRun(
        version,
        Validation.of(found).messages,
        tuple(dict.fromkeys(failures)),
        rules=frozenset(() if log.unavailable else rules),
        missing_file=next(filter(addresses.is_at_publisher, log.unavailable), None),
    )


def _by_rule(log: Log) -> Iterator[tuple[str, list[Message]]]:
    """Each rule that XULE started, with all that was logged until the next one."""
    starts = [(s.removeprefix(_RULE), at) for s, at in log.statuses if s.startswith(_RULE)]
    ends = [*(at for _, at in starts[1:]), len(log.messages)]
    for (rule, start), end in zip(starts, ends, strict=False):
        yield rule, log.messages[start:end]


def _is_of(rule: str, message: Message) -> bool:
    return f"{message.code}.".startswith(f"{rule}.")


def _is_of_rules_taxonomy(message: Message, position: int, start: int | None) -> bool:
    """XULE loads FASB's whole taxonomy for itself, and a fault there is not the filing's."""
    is_loading = message.code in ("IOerror", "FileNotLoadable")
    return is_loading and start is not None and position >= start
