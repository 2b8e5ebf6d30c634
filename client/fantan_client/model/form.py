"""The fields of a form. Each holds its text as typed, and judges it only when asked."""

from collections.abc import Callable
from dataclasses import dataclass

from fantan_client.model.words import Paragraph, listed, option_value
from fantan_client.storage.preferences import Sitter
from fantan_client.trouble import Trouble
from fantan_protocol.fields import OptionValue
from fantan_protocol.messages.catalogue import Option
from fantan_protocol.process.command_line import parse_option
from fantan_protocol.text import tidy

CTRL_D = "\x04"


@dataclass
class Field:
    """Free text. `blank` is shown in place of none."""

    label: str
    help: str
    text: str = ""
    blank: str = ""
    is_secret: bool = False
    longest: int = 32

    @property
    def takes_text(self) -> bool:
        return True

    @property
    def shown(self) -> str:
        return ("*" * len(self.text) if self.is_secret else self.text) or self.blank

    def check(self) -> None:
        """Raises `Trouble` if the text will not do."""
        if len(self.text.removeprefix(CTRL_D)) > self.longest:
            raise Trouble(f"{self.label} may have at most {self.longest} characters")


class OptionField(Field):
    def __init__(self, option: Option, remembered: OptionValue | None = None) -> None:
        super().__init__(option.title, option.help, option_value(option.default))
        self.option = option
        if remembered is not None and self._allows(remembered):
            self.text = option_value(remembered)

    @property
    def takes_text(self) -> bool:
        return self.option.kind == "integer"

    @property
    def allowed(self) -> str:
        if self.option.kind == "integer":
            return f"{self.option.min} to {self.option.max}"
        return listed(self.option.choices or ("on", "off"), "or")

    @property
    def value(self) -> OptionValue:
        """While the text is not a value, the default stands in for it."""
        return self._typed if self._allows(self._typed) else self.option.default

    def check(self) -> None:
        if not self._allows(self._typed):
            raise Trouble(f"{self.label} must be {self.allowed}")

    def step(self, direction: int) -> None:
        option, value = self.option, self.value
        if isinstance(value, bool):
            value = not value
        elif isinstance(value, str):
            value = option.choices[(option.choices.index(value) + direction) % len(option.choices)]
        else:
            # Milliseconds move by hundreds and seconds by tens.
            stride = {"ms": 100, "seconds": 10}.get(option.name.rpartition("_")[2], 1)
            value = min(max(value + direction * stride, option.min or 0), option.max or 0)
        self.text = option_value(value)

    @property
    def _typed(self) -> OptionValue:
        text = self.text.strip()
        return text if text in self.option.choices else parse_option(f"_={text.lower()}")[1]

    def _allows(self, value: OptionValue) -> bool:
        return self.option.allows(value)


class SeatField(Field):
    """As in the 1990 game: no name is a computer, and so is a name begun with Ctrl-D."""

    def __init__(self, seat: int, sitter: Sitter) -> None:
        help = "A name seats a person. Leave it empty for a computer, or press Ctrl-D and name one."
        super().__init__(f"Seat {seat + 1}", help, CTRL_D * sitter.computer + sitter.name)

    @property
    def sitter(self) -> Sitter:
        return Sitter(tidy(self.text), self.text.startswith(CTRL_D))

    @property
    def shown(self) -> str:
        if self.text.startswith(CTRL_D):
            return f"computer: {self.text[1:]}"
        return self.text or "(computer)"


@dataclass(frozen=True)
class Form:
    """`columns` is asked anew after each change, since one field can reveal another."""

    title: str
    intro: str
    action: str
    columns: Callable[[], dict[str, list[Field]]]
    check_together: Callable[[], None]
    help: Callable[[], list[Paragraph]]

    @property
    def fields(self) -> list[Field]:
        return [field for column in self.columns().values() for field in column]

    def check(self) -> None:
        """Raises `Trouble` or `Refusal` if the form cannot be accepted as it stands."""
        for field in self.fields:
            field.check()
        self.check_together()
