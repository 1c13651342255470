#!/usr/bin/env python3
"""Run pbp from this folder, first installing what it needs into .venv.

python run.py demo          audit the fight that ships with pbp
python run.py test          run all but the slow tests; further arguments go to pytest
python run.py test -m slow  run the slow ones
python run.py ARGUMENTS     the same as `pbp ARGUMENTS`
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
PYTHON = VENV / "Scripts" / "python.exe" if WINDOWS else VENV / "bin" / "python"
OLDEST = (3, 11)
# A file's tests stay together, since they share fixtures and cached fights.
ON_EVERY_CORE = ["--numprocesses=auto", "--maxprocesses=8", "--dist=loadfile"]


def fail(message):
    print(f"run.py: {message}", file=sys.stderr)
    sys.exit(2)


def succeeds(*command, quiet=False):
    """Run a step of set-up, showing its output only if it fails. Standard input and output belong to the audit."""
    done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode and not quiet:
        sys.stderr.buffer.write(done.stdout)
    return done.returncode == 0


def create_environment():
    # An environment whose Python has gone, as after an upgrade, cannot be mended.
    clear = ["--clear"] if (VENV / "pyvenv.cfg").exists() else []
    if not succeeds(sys.executable, "-m", "venv", "--without-pip", *clear, VENV):
        fail(f"Could not create {VENV}. Check that you may write to that folder.")


def find_pip():
    """The environment's own pip, else this Python's: Debian and Ubuntu leave out the part that installs one."""
    own = [PYTHON, "-m", "pip"]
    if succeeds(*own, "--version", quiet=True) or succeeds(PYTHON, "-m", "ensurepip", "--default-pip", quiet=True):
        return own
    borrowed = [sys.executable, "-m", "pip", "--python", PYTHON]
    if not succeeds(*borrowed, "--version", quiet=True):
        fail("This Python has no pip. On Debian or Ubuntu: sudo apt install python3-venv")
    return borrowed


def install(for_tests):
    """Install once, and again when the dependencies change or the folder moves."""
    if not PYTHON.exists():
        create_environment()
    stamp = VENV / ("pbp-tests.stamp" if for_tests else "pbp.stamp")
    wanted = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing into .venv. This happens once, and can take a minute.", file=sys.stderr, flush=True)
    target = f"{ROOT}[test]" if for_tests else ROOT
    if not succeeds(*find_pip(), "install", "--quiet", "--disable-pip-version-check", "--editable", target):
        fail("Installing failed; pip's reason is above. Check your connection, or delete .venv, and try again.")
    for done in {stamp, VENV / "pbp.stamp"}:
        done.write_text(wanted)


def hand_over(module, arguments):
    # -P keeps a file in the current folder from standing in for one of pbp's modules.
    command = [str(PYTHON), "-P", "-m", module, *arguments]
    if not WINDOWS:
        os.execv(PYTHON, command)
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches the child too, and is its to handle
    sys.exit(child.wait())


def run_tests(arguments):
    if not any(argument.startswith("-m") for argument in arguments):
        print("Leaving out the slow tests. To run those: python run.py test -m slow", file=sys.stderr, flush=True)
        arguments = ["-m", "not slow", *arguments]
    os.chdir(ROOT)
    hand_over("pytest", [*ON_EVERY_CORE, *arguments])


def main(arguments):
    if sys.version_info < OLDEST:
        fail(f"pbp needs Python 3.11 or later, and this is {sys.version.split()[0]}. See https://www.python.org.")
    for_tests = arguments[:1] == ["test"]
    try:
        install(for_tests)
    except KeyboardInterrupt:
        fail("Stopped while installing. Run it again to finish.")
    if for_tests:
        run_tests(arguments[1:])
    else:
        hand_over("pbp", arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
