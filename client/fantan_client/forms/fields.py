"""The fields of a form. Each holds its text as typed, and judges it only when asked."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from fantan_client.storage.preferences import Sitter
from fantan_client.text.options import figure, how_long, is_time, option_value
from fantan_client.text.words import Paragraph
from fantan_client.trouble import Trouble
from fantan_protocol.fields import Options, OptionValue
from fantan_protocol.language import one_of, tr, trn
from fantan_protocol.messages.catalogue import GameInfo, Option
from fantan_protocol.process.command_line import parse_option
from fantan_protocol.text import name_key, tidy

CTRL_D = "\x04"
_SECONDS = re.compile(r"\d{0,9}\.\d{1,3}|\d{1,9}\.?")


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

    @property
    def note(self) -> str:
        """A few words on what it holds now."""
        return ""

    def check(self) -> None:
        """Raises `Trouble` if the text will not do."""
        if len(self.text.removeprefix(CTRL_D)) > self.longest:
            raise Trouble(
                trn(
                    "{label} may have at most {count} character.",
                    "{label} may have at most {count} characters.",
                    self.longest,
                    label=self.label,
                )
            )


class OptionField(Field):
    """The option must allow its own default, which rules out one of an unknown kind."""

    def __init__(
        self, option: Option, remembered: object = None, game: GameInfo | None = None
    ) -> None:
        super().__init__(option.title, option.help)
        self.option = option
        self._game = game
        # Drawing a form asks for each value hundreds of times.
        self._read = lru_cache(maxsize=1)(self._parse)
        if isinstance(remembered, str):
            remembered = self._meant_by(remembered)
        self._set(next(filter(option.allows, (remembered, option.form.suggested, option.default))))
        is_given = option.allows(remembered) or option.allows(option.form.suggested)
        self._followed = None if is_given else option.default

    def follow(self, others: Options) -> None:
        """A value that nobody has changed moves with its default, as a target with the scoring."""
        before, usual = self._followed, self.option.default_with(others)
        self._followed = usual
        if before not in (None, usual) and self.value in (before, self.option.form.suggested):
            self._set(usual)

    @property
    def shown(self) -> str:
        """A number that is still being typed, as `0.`, stays as it is."""
        if self.takes_text and self.text != figure(self.option, int(self.value)):
            return self.text
        return option_value(self.option, self.value)

    @property
    def takes_text(self) -> bool:
        return self.option.kind == "integer"

    @property
    def note(self) -> str:
        if (like := self.option.form.alike.get(str(self._typed))) is not None:
            # Translators: A note beside a level. The number is another level, which plays alike.
            return tr("much the same as {number}", number=like)
        return how_long(self._game, self.option, self.value) if self._game else ""

    @property
    def allowed(self) -> str:
        if not self.takes_text:
            return one_of(option_value(self.option, value) for value in self._choices)
        if self.option.form.alike:
            return one_of(figure(self.option, value) for value in self._offered(self._span))
        if is_time(self.option):
            return tr("{least} to {most} s", **self._limits)
        return tr("{least} to {most}", **self._limits)

    @property
    def value(self) -> OptionValue:
        """While the text is not a value, the default stands in for it."""
        return self._typed if self.option.allows(self._typed) else self.option.default

    def check(self) -> None:
        if self.option.allows(self._typed):
            return
        label = self.label
        if not self.takes_text:
            raise Trouble(tr("{label} must be {choices}.", label=label, choices=self.allowed))
        if is_time(self.option):
            raise Trouble(tr("{label} must be {least} to {most} s.", label=label, **self._limits))
        raise Trouble(tr("{label} must be {least} to {most}.", label=label, **self._limits))

    def step(self, direction: int) -> None:
        option, value, choices = self.option, self.value, self._choices
        if self.takes_text:
            span = self._span
            stepped = min(max(int(value) + direction * option.form.step, span[0]), span[-1])
            onward = span[span.index(stepped) :: direction]
            self._set(next(self._offered(onward), value))
        else:
            self._set(choices[(choices.index(value) + direction) % len(choices)])

    def _offered(self, values: range) -> Iterator[int]:
        """One that menus skip can still be typed, and is kept if it was chosen before."""
        return (value for value in values if str(value) not in self.option.form.alike)

    @property
    def _span(self) -> range:
        return range(self.option.min or 0, (self.option.max or 0) + 1)

    @property
    def _choices(self) -> Sequence[OptionValue]:
        """The values that are shown as a word. Of numbers, only 0 may be."""
        return self.option.choices or ((0,) if self.takes_text else (True, False))

    @property
    def _limits(self) -> dict[str, str]:
        option, span = self.option, self._span
        return {"least": figure(option, span[0]), "most": figure(option, span[-1])}

    def _set(self, value: object) -> None:
        self.text = figure(self.option, value) if type(value) is int else str(value)

    @property
    def _typed(self) -> OptionValue:
        return self._read(self.text)

    def _parse(self, text: str) -> OptionValue:
        number = name_key(text).removesuffix("s").strip().replace(",", ".")
        if not (is_time(self.option) and _SECONDS.fullmatch(number)):
            return self._meant_by(text)
        is_in_ms = self.option.form.unit == "ms"
        return round(float(number) * 1000) if is_in_ms else self._meant_by(number)

    def _meant_by(self, text: str) -> OptionValue:
        """A choice can be named by its identifier or by its label, in any letter case."""
        by_label = {name_key(option_value(self.option, value)): value for value in self._choices}
        by_name = {name_key(choice): choice for choice in self.option.choices}
        return (by_label | by_name).get(name_key(text), parse_option(f"_={text}")[1])


def seat_label(number: int) -> str:
    return tr("Seat {number}", number=number)


class SeatField(Field):
    """As in the 1990 game: an empty name means a computer, and so does one after Ctrl-D."""

    def __init__(self, seat: int, sitter: Sitter) -> None:
        help = tr(
            "A name seats a person. Leave it empty for a computer, or press Ctrl-D and name one."
        )
        super().__init__(seat_label(seat + 1), help, CTRL_D * sitter.computer + sitter.name)

    @property
    def sitter(self) -> Sitter:
        return Sitter(tidy(self.text), self.text.startswith(CTRL_D))

    @property
    def shown(self) -> str:
        if self.text.startswith(CTRL_D):
            return tr("computer: {name}", name=self.text[1:])
        return self.text or tr("(computer)")


@dataclass(frozen=True)
class Form:
    """`describe` and `columns` are asked anew after each change, which may alter them."""

    title: str
    describe: Callable[[], str]
    action: str
    columns: Callable[[], dict[str, list[Field]]]
    help: Callable[[], list[Paragraph]]
    check_together: Callable[[], None]

    @property
    def intro(self) -> str:
        return self.describe()

    @property
    def fields(self) -> list[Field]:
        return [field for column in self.columns().values() for field in column]

    def check(self) -> None:
        """Raises `Trouble` if the form cannot be accepted as it stands."""
        for field in self.fields:
            field.check()
        self.check_together()
