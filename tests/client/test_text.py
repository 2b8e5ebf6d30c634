"""The sentences are in one place, and each is given the fields that it names."""

import ast
import importlib
import re
from pathlib import Path
from string import Formatter

import fantan_client

ROOT = Path(fantan_client.__file__).parent
OUTSIDE = [p for p in ROOT.rglob("*.py") if p.parent.name != "text" and p.name != "check.py"]


def nodes():
    return ((path, node) for path in OUTSIDE for node in ast.walk(ast.parse(path.read_bytes())))


def test_every_template_is_given_its_fields():
    calls = [
        (node, found)
        for _, node in nodes()
        if isinstance(node, ast.Call)
        and (found := re.fullmatch(r"(\w+)\.([A-Z_]+)\.format", ast.unparse(node.func)))
    ]
    assert calls
    for call, found in calls:
        template = getattr(importlib.import_module(f"fantan_client.text.{found[1]}"), found[2])
        fields = {field.split(".")[0] for _, field, *_ in Formatter().parse(template) if field}
        assert fields == {keyword.arg for keyword in call.keywords}, found[0]


def test_no_sentence_lies_outside_text():
    docstrings = {ast.unparse(node.value) for _, node in nodes() if isinstance(node, ast.Expr)}
    strays = [
        (path.name, node.value)
        for path, node in nodes()
        if isinstance(node, ast.Constant)
        and re.match(r"[A-Z][a-z]+ [a-z]+", str(node.value))
        and ast.unparse(node) not in docstrings
        and path.name != "layouts.py"
    ]
    assert strays == []
