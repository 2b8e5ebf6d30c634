"""Prints a pip constraint for each dependency, which holds it to the lowest version declared."""

import tomllib
from pathlib import Path

project = tomllib.loads(Path("pyproject.toml").read_text(encoding="utf-8"))["project"]
for requirement in project["dependencies"]:
    if ">=" not in requirement:
        raise SystemExit(f"pyproject.toml: give {requirement} a lower bound")
    print(requirement.replace(">=", "=="))
