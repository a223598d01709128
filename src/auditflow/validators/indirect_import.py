"""An Arelle plug-in that only imports XULE.

Named on the command line beside the SEC's plug-in, XULE would run each rule twice.
"""

__pluginInfo__ = {
    "name": "XULE for the SEC's plug-in",
    "version": "1",
    "description": "Imports XULE.",
    "license": "Apache-2",
    "author": "AuditFlow",
    "copyright": "",
    "import": ("xule",),
}
