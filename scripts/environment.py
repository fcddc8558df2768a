"""Build the project's environment. The Makefile runs this with any Python, before all else."""

import hashlib
import subprocess
import sys
import venv
from pathlib import Path


def install(python: str, stamp: Path) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this runs before pip can check)
        sys.exit("paradetect needs Python 3.11 or newer. Name one: make PYTHON=python3.11 ...")
    if python.startswith(".venv") and not list(Path(python).parent.glob("pip*")):
        venv.create(".venv", with_pip=True, symlinks=sys.platform != "win32")
    print("Installing the dependencies, which takes a few minutes the first time.", flush=True)
    quiet = [] if sys.stdout.isatty() else ["--quiet"]
    pip = [python, "-m", "pip", "install", *quiet, "--constraint", "constraints.txt"]
    if subprocess.run([*pip, "--editable", ".[lab,dev]"]).returncode:
        sys.exit("pip could not install the dependencies; its reason is above.")
    stamp.parent.mkdir(exist_ok=True)
    stamp.touch()


if __name__ == "__main__":
    if sys.argv[1] == "name":
        print(hashlib.sha256(sys.prefix.encode()).hexdigest()[:8])
    else:
        try:
            install(sys.argv[2], Path(sys.argv[3]))
        except KeyboardInterrupt:
            sys.exit("Interrupted. Run the same command to finish installing.")
