"""Stands in for XULE: its options, status lines and kinds of message.

A rule set is a zip with a `catalog`, as XULE's is. Here that lists what each rule does.
"""

import json
import zipfile

from arelle import FileSource


def add_options(parser, *arguments, **options):
    parser.add_option("--xule-run", action="store_true", dest="xule_run")
    parser.add_option("--xule-rule-set", dest="xule_rule_set")
    parser.add_option("--xule-args-file", dest="xule_args_file")


def run(controller, options, model, *arguments, **more):
    if not options.xule_run:
        return
    try:
        with zipfile.ZipFile(options.xule_rule_set) as archive:
            rules = json.loads(archive.read("catalog"))["rules"]
    except zipfile.BadZipFile:
        model.error("xule:RulesetError", "An issue occurred with the xule ruleset: no zip file")
        return
    for name, rule in rules.items():
        model.modelManager.showStatus(f"Processing rule {name}")
        try:
            run_rule(controller, model, name, **rule)
        except Exception as error:
            model.error("xule:error", f"rule {name}: {error}")


def run_rule(controller, model, name, concept=None, context=None, suffix="", reads=None, **more):
    if reads:
        FileSource.openFileSource(reads, controller).file(reads, binary=True)[0].close()
    for fact in model.factsByLocalName[concept] if concept else ():
        if fact.contextID == context:
            text = more.get("text", "%(name)s is wrong.")
            model.log(
                more.get("level", "ERROR"), name + suffix, text, modelObject=fact, name=concept
            )
    if "raises" in more:
        raise ValueError(more["raises"])


__pluginInfo__ = {
    "name": "XULE, a stand-in",
    "version": "See version.json",
    "description": "",
    "license": "Apache-2",
    "author": "",
    "copyright": "",
    "CntlrCmdLine.Options": add_options,
    "CntlrCmdLine.Xbrl.Loaded": run,
}
