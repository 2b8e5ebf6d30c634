"""Tells commands from chat that was typed without opening the chat line first."""

# Longer than the gap between two letters of a word; shorter than it takes to read a question.
_PAUSE_SECONDS = 1.0
# How long a command's letter waits for another, which would make it the start of a word.
LETTER_SECONDS = 0.35


class ProseGuard:
    """Watches a run of characters, which a pause or any other key ends.

    One that means nothing shows the run to be prose. The rest of it is then held back, and so is
    the Enter that was to send it.
    """

    def __init__(self) -> None:
        self._length = 0
        self._is_prose = False
        self._heard_at = 0.0

    def holds_back(self, key: str, now: float, is_asking: bool) -> bool:
        """`is_asking`: a question is open, which a letter of this very run may have raised."""
        if now - self._heard_at > _PAUSE_SECONDS:
            self.end_run()
        self._heard_at = now
        if key == "space" or (len(key) == 1 and key != "/"):
            # One slip of the finger must not cost the card that is typed next.
            self._is_prose &= not (key.isdecimal() and self._length == 1)
            self._length += 1
            return self._is_prose
        is_sending = key == "enter" and self._length > 1 and (self._is_prose or is_asking)
        if key != "backspace":
            self.end_run()
        return is_sending or self._is_prose

    def note_stray(self) -> None:
        self._length, self._is_prose = max(self._length, 1), True

    def end_run(self) -> None:
        self._length, self._is_prose = 0, False
