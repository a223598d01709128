"""Running a command for which files' permissions hold, even under root."""

import os
import shutil
import subprocess
import sys

from support.needs import need


def run_unprivileged(*arguments):
    prefix = []
    if os.geteuid() == 0:
        need(shutil.which("setpriv"), "setpriv (apt-get install util-linux)")
        prefix = ["setpriv", "--bounding-set=-dac_override,-dac_read_search", "--inh-caps=-all"]
    command = [*prefix, sys.executable, "-m", "auditflow", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, timeout=300)
