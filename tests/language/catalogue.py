"""Extracts the sentences with Babel, brings each translation in line with them, and compiles.

Run `python -m tests.language.catalogue`.
"""

from datetime import UTC, datetime
from functools import cache
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import write_po

from build_catalogues import LOCALES, compile_all, read

ROOT = Path(__file__).parents[2]
TEMPLATE = LOCALES / "fantan.pot"
METHODS = [("**.py", "python"), ("**.js", "javascript")]
OPTIONS = {"**.js": {"parse_template_string": True}}
# Which arguments of each function are messages; `c` marks a context.
KEYWORDS = {"tr": (1,), "trn": (1, 2), "trc": ((1, "c"), 2), "marked": (1,)}


@cache
def extracted():
    # A fixed date, so that the file changes only when a sentence does.
    catalogue = Catalog(
        project="Fan Tan",
        header_comment="# Every sentence of Fan Tan that a player reads.",
        creation_date=datetime(2026, 1, 1, tzinfo=UTC),
        fuzzy=False,
    )
    for package in sorted(ROOT.glob("*/fantan_*/")):
        found = extract_from_dir(package, METHODS, OPTIONS, KEYWORDS, ["Translators:"])
        for file, _, message, comments, context in found:
            place = f"{package.name}/{file}", None
            catalogue.add(message, locations=[place], auto_comments=comments, context=context)
    return catalogue


def as_text(catalogue):
    write_po(file := BytesIO(), catalogue, width=100, sort_output=True, include_lineno=False)
    # Babel signs the file, and a later version of it is no change of ours.
    lines = file.getvalue().decode().splitlines(keepends=True)
    return "".join(line for line in lines if not line.startswith('"Generated-By'))


if __name__ == "__main__":
    template = extracted()
    TEMPLATE.write_text(as_text(template), encoding="utf-8")
    for path in LOCALES.glob("*.po"):
        translation = read(path)
        translation.update(template, no_fuzzy_matching=True)
        translation.obsolete.clear()
        path.write_text(as_text(translation), encoding="utf-8")
    compile_all(LOCALES)
