"""The browser client's files. They are read once, so no request ever names a path on disk."""

import gzip
import hashlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from importlib.resources.abc import Traversable
from pathlib import PurePosixPath

PACKAGE = "fantan_web"

# Nothing else is served. `mimetypes` asks the system, and Windows may call a script plain text.
_MEDIA_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".ico": "image/x-icon",
    ".woff2": "font/woff2",
}
# Indentation, and comments that have their lines to themselves, are a fifth of the page's weight.
# Leaving them out keeps the line numbers, and is safe while no string spans lines.
_UNSENT = re.compile(rb"^ *(?:/\*(?:(?!\*/).)*\*/$|//[^\n]*)|^ +", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class File:
    media_type: str
    content: bytes

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:20]

    @cached_property
    def zipped(self) -> bytes:
        return gzip.compress(self.content, mtime=0)

    @property
    def gains_by_gzip(self) -> bool:
        return len(self.zipped) < len(self.content)


def read_page(folder: Traversable) -> dict[str, File]:
    """By the path in a URL."""
    files = dict(_walk(folder, "/"))
    if index := files.get("/index.html"):
        files["/"] = index
    return files


def _walk(folder: Traversable, prefix: str) -> Iterator[tuple[str, File]]:
    for entry in folder.iterdir():
        if entry.name.startswith((".", "__")):
            continue
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        elif media_type := _MEDIA_TYPES.get(PurePosixPath(entry.name).suffix):
            content = entry.read_bytes()
            if entry.name.endswith((".js", ".css")):
                content = _UNSENT.sub(lambda found: b"\n" * found[0].count(b"\n"), content)
            yield prefix + entry.name, File(media_type, content)
