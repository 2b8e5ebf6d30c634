import pytest


@pytest.fixture
def bot(tmp_path):
    """Writes a strategy file whose `choose` has these lines, and returns its spec."""

    def write(*lines, file="bot.py", top=""):
        head = (
            f"import os, random, threading; {top}\nfrom fantan_protocol.records import Bet\n"
            "class Bot:\n    def choose(self, prompt, view):\n"
        )
        path = tmp_path / file
        path.parent.mkdir(exist_ok=True)
        path.write_text(head + "".join(f"        {line}\n" for line in lines))
        return f"{path}:Bot"

    return write
