"""Joins the stage to a real terminal.

prompt_toolkit runs on asyncio, and trio runs as a guest on that loop. There is one thread, so a
key's handler may touch anything that trio's tasks do.
"""

import asyncio
import gc
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from itertools import accumulate
from typing import Any

import trio
from prompt_toolkit.application import Application
from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.keys import Keys
from prompt_toolkit.layout import Layout, UIContent, UIControl, Window
from prompt_toolkit.mouse_events import MouseButton, MouseEvent, MouseEventType
from prompt_toolkit.output import ColorDepth
from prompt_toolkit.styles import Style

from fantan_client.drawing import theme
from fantan_client.drawing.canvas import Sheet
from fantan_client.flows.interface import Interface
from fantan_client.look import Look
from fantan_client.screens.interface import FullScreen
from fantan_client.screens.stage import Stage
from fantan_client.tasks import until_stopped

_NAMES = {"c-m": "enter", "c-j": "enter", "c-i": "tab", "c-h": "backspace", " ": "space"}
_WHEEL = {MouseEventType.SCROLL_UP: "up", MouseEventType.SCROLL_DOWN: "down"}
# What the keypad sends after Esc and O, when the terminal has it in application mode.
_KEYPAD = {"t": "left", "v": "right", "x": "up", "r": "down", "M": "enter"}
_BITS = {ColorDepth.DEPTH_1_BIT: 1, ColorDepth.DEPTH_4_BIT: 4}
_NOT_KEYS = (Keys.CPRResponse, Keys.Vt100MouseEvent, Keys.WindowsMouseEvent, Keys.Ignore)
# The rest of an escape sequence, or the letter of an Alt key, follows well within this.
_ESCAPE_SECONDS = 0.04
_FRAME_SECONDS = 1 / 60
# Terminals that know these show each frame whole, and the others ignore them.
_HOLD_DISPLAY, _RELEASE_DISPLAY = "\x1b[?2026h", "\x1b[?2026l"


def run_full_screen(flow: Callable[[Interface], Awaitable[None]], look: Look) -> int:
    """Returns the exit status. The flow's exceptions escape after the terminal is restored."""
    # All that is loaded by now stays for good, and a collector that walks it can delay a key.
    gc.freeze()
    return asyncio.run(_host(flow, look))


async def _host(flow: Callable[[Interface], Awaitable[None]], look: Look) -> int:
    loop, scope = asyncio.get_running_loop(), trio.CancelScope()
    app: Application[None] = _application(look)
    ui = FullScreen(app.invalidate, scope.cancel, app.output.bell)
    app.layout = Layout(Window(_StageControl(ui, look), always_hide_cursor=True))
    app.key_bindings = _bindings(ui)
    outcome: asyncio.Future[Any] = loop.create_future()

    def close_display(error: BaseException | None = None) -> None:
        if app.future and not app.future.done():
            app.exit(exception=error) if error else app.exit()

    async def run_flow() -> None:
        try:
            await flow(ui)
        finally:
            # The toolkit draws once more as it closes, when the screens' clock, trio's, is gone.
            ui.busy("Closing")

    def start_flow() -> None:
        outcome.add_done_callback(lambda _: close_display())
        trio.lowlevel.start_guest_run(
            partial(until_stopped, run_flow, scope),
            run_sync_soon_threadsafe=loop.call_soon_threadsafe,
            run_sync_soon_not_threadsafe=loop.call_soon,
            done_callback=outcome.set_result,
            host_uses_signal_set_wakeup_fd=sys.platform != "win32",
        )

    # A bug in drawing or in a key's handler must not leave a frozen screen behind.
    loop.set_exception_handler(lambda _, context: close_display(context.get("exception")))
    try:
        # Both mean that the terminal itself has gone.
        with suppress(EOFError, OSError):
            await app.run_async(start_flow, set_exception_handler=False, handle_sigint=False)
    finally:
        scope.cancel()
        await outcome
    return int(outcome.result().unwrap())


def _application(look: Look) -> Application[None]:
    app: Application[None] = Application(
        full_screen=True,
        mouse_support=True,
        include_default_pygments_style=False,
        color_depth=_depth(look),
        min_redraw_interval=_FRAME_SECONDS,
    )
    app.style = Style.from_dict(theme.styles(_BITS.get(app.color_depth, 8)))
    app.ttimeoutlen = app.timeoutlen = _ESCAPE_SECONDS
    if sys.platform != "win32":
        app.before_render += lambda _: app.output.write_raw(_HOLD_DISPLAY)
        app.after_render += _release_display
    return app


def _release_display(app: Application[None]) -> None:
    app.output.write_raw(_RELEASE_DISPLAY)
    app.output.flush()


def _depth(look: Look) -> ColorDepth | None:
    """None leaves it to the toolkit, which would also obey a `NO_COLOR` that `c` has overruled."""
    if not look.colour:
        return ColorDepth.DEPTH_1_BIT
    return ColorDepth.DEPTH_8_BIT if ColorDepth.from_env() is ColorDepth.DEPTH_1_BIT else None


def _bindings(stage: Stage) -> KeyBindings:
    bindings = KeyBindings()

    def press(event: KeyPressEvent) -> None:
        key = event.key_sequence[0].key
        name = key.value if isinstance(key, Keys) else key
        stage.press(_NAMES.get(name, name))

    def paste(event: KeyPressEvent) -> None:
        for character in " ".join(event.data.split()):
            stage.paste(_NAMES.get(character, character))

    def after_escape(event: KeyPressEvent) -> None:
        """Alt with a letter means nothing here, and must not count as Esc and then that letter."""
        if event.key_sequence[1].key == Keys.Escape:
            stage.press("escape")
            stage.press("escape")

    for key in Keys:
        if key not in _NOT_KEYS:
            bindings.add(key)(paste if key is Keys.BracketedPaste else press)
    bindings.add(Keys.Escape, Keys.Any)(after_escape)
    for letter, name in _KEYPAD.items():
        bindings.add(Keys.Escape, "O", letter)(partial(lambda name, _: stage.press(name), name))
    return bindings


class _StageControl(UIControl):
    def __init__(self, stage: Stage, look: Look) -> None:
        self._stage = stage
        self._sheet = Sheet(0, 0, look)
        self._timer: asyncio.TimerHandle | None = None

    def is_focusable(self) -> bool:
        return True

    def create_content(self, width: int, height: int) -> UIContent:
        sheet = self._sheet = Sheet(width, height, self._sheet.look)
        self._stage.draw(sheet)
        if self._timer:
            self._timer.cancel()
        if sheet.redraw_in is not None:
            self._timer = asyncio.get_running_loop().call_later(sheet.redraw_in, self._stage.redraw)

        def line(row: int) -> StyleAndTextTuples:
            return [("class:" + ",".join(style.split()), text) for style, text in sheet.runs(row)]

        return UIContent(line, height, show_cursor=False)

    def mouse_handler(self, mouse_event: MouseEvent) -> Any:
        kind, (index, row) = mouse_event.event_type, mouse_event.position
        if kind in _WHEEL:
            return self._stage.press(_WHEEL[kind])
        if kind is MouseEventType.MOUSE_DOWN and mouse_event.button is MouseButton.LEFT:
            # The toolkit counts characters, and a cell may hold none or several.
            ends = accumulate(len(text) for _, text in self._sheet.cells[row])
            column = sum(end <= index for end in ends)
            if action := self._sheet.action_at(column, row):
                return self._stage.perform(action)
        return NotImplemented
