"""Stands in for the SEC's plug-in: its layout, hooks, status lines and kinds of message.

STAND_IN_FAULT makes it misbehave.
"""

import os
import time

from arelle import PluginManager


def validate(val, *arguments, **options):
    model, fault = val.modelXbrl, os.environ.get("STAND_IN_FAULT")
    if fault == "does nothing":
        return
    model.modelManager.showStatus(f"validating {val.disclosureSystem.name} filing rules")
    if not model.factsByLocalName["AmendmentFlag"]:
        model.warning(
            ("EFM.6.05.20.amendmentFlagMissing", "GFM.3.02.01"),
            "The required context should have a value for %(name)s.",
            modelXbrl=model,
            name="AmendmentFlag",
        )
    for fact in model.factsByLocalName["AllowanceForDoubtfulAccountsReceivableCurrent"]:
        if fact.xValue < 0:
            model.warning("DQC.US.0015.2828", "The value is negative.", modelObject=fact)
    if not any(info["moduleURL"] == "xule" for info in PluginManager.modulePluginInfos.values()):
        model.modelManager.cntlr.addToLog("No XULE.", messageCode="arelle.xulePluginNotLoaded")
    misbehave(model, fault)


def misbehave(model, fault):
    if fault == "raises":
        raise KeyError("a concept")
    if fault == "fails a rule":
        model.warning("xule.ValidationIncomplete", "XULE did not finish.", modelObject=model)
    if fault == "dies":
        os.abort()
    held = b"x" * 600_000_000 if fault == "grows" else b""
    if held or fault == "hangs":
        with open(os.environ["STAND_IN_PID"], "w") as file:
            file.write(str(os.getpid()))
        time.sleep(600)


def disclosure_systems(*arguments, **options):
    return (("EFM", "EFMplugin"),)


def configuration(*arguments, **options):
    return os.path.join(os.path.dirname(__file__), "config.xml")


__pluginInfo__ = {
    "name": "Validate EFM, a stand-in",
    "version": "1.25.4",
    "description": "",
    "license": "Apache-2",
    "import": ("EDGAR/transform",),
    "author": "",
    "copyright": "",
    "DisclosureSystem.Types": disclosure_systems,
    "DisclosureSystem.ConfigURL": configuration,
    "Validate.XBRL.Finally": validate,
}
