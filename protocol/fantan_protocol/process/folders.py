"""Where the programs keep their files."""

import os
from pathlib import Path

import platformdirs

# The one way to move them on every system: Windows heeds neither HOME nor XDG_*.
HOME_VARIABLE = "FANTAN_HOME"


def config_folder() -> Path:
    return _moved("config") or platformdirs.user_config_path("fantan", appauthor=False)


def data_folder() -> Path:
    return _moved("data") or platformdirs.user_data_path("fantan", appauthor=False)


def _moved(folder: str) -> Path | None:
    home = os.environ.get(HOME_VARIABLE)
    return Path(home).expanduser().absolute() / folder if home else None
