import json
import os
import subprocess
import sys
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder


def test_the_wheel_works_away_from_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(Path(__file__).parents[1])).build(directory=str(tmp_path))
    site = tmp_path / "site"
    install = ["install", "--quiet", "--no-index", "--no-deps", "--target", site, wheel]
    subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    done = subprocess.run(
        [site / "bin" / "auditflow", "audit", "--example", "--format", "json"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(site)},
        capture_output=True,
        text=True,
    )
    report = json.loads(done.stdout)
    assert report["filing"]["source"].startswith(str(site))
    assert len(report["findings"]) == 3
