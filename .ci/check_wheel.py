"""Fail unless a wheel installs only `pbp` and `parsers`, with every tracked file of theirs and every template."""

import subprocess
import sys
from zipfile import ZipFile

with ZipFile(sys.argv[1]) as wheel:
    shipped = {name for name in wheel.namelist() if ".dist-info/" not in name}
tracked = subprocess.check_output(["git", "ls-files", "-z", "pbp", "parsers", "templates"], text=True).split("\0")[:-1]
wanted = {f"pbp/{name}" if name.startswith("templates/") else name for name in tracked}

problems = [f"not in the wheel: {name}" for name in sorted(wanted - shipped)]
problems += [f"compiled file in the wheel: {name}" for name in sorted(shipped) if name.endswith(".pyc")]
if (top_level := {name.split("/")[0] for name in shipped}) != {"pbp", "parsers"}:
    problems.append(f"top-level names: {sorted(top_level)}")
if problems:
    sys.exit("\n".join(problems))
print(f"{len(shipped)} files, all under pbp and parsers")
