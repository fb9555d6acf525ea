"""The Pico's USB serial port as firmware sees it: `sys.stdin`, `sys.stdout` and `select.poll`."""

from collections.abc import Callable

from .stand_in_machine import CALL_US

POLLIN, POLLOUT = 1, 4
FIFO_BYTES = 256
STALL_US = 500_000  # how long a write waits for room before it drops the rest
_WAIT_STEP_US = 1_000


class Usb:
    """Reads and writes take no time unless they block, as in the MicroPython rig, so the two keep in step."""

    def __init__(self, spend: Callable[[int], int]) -> None:
        self.spend = spend
        self.host_reading = True
        self.to_pico = bytearray()
        self.to_host = bytearray()

    def ready(self) -> int:
        room = self.host_reading or len(self.to_host) < FIFO_BYTES
        return POLLIN * bool(self.to_pico) | POLLOUT * room

    def write(self, data: bytes) -> int:
        fits = len(data) if self.host_reading else max(FIFO_BYTES - len(self.to_host), 0)
        self.to_host += data[:fits]
        if fits < len(data):
            self.spend(STALL_US)
        return min(fits, len(data))

    def read(self, length: int) -> bytes:
        """Blocks until it has them all, as the Pico does."""
        while len(self.to_pico) < length:
            self.spend(_WAIT_STEP_US)
        data = bytes(self.to_pico[:length])
        del self.to_pico[:length]
        return data


class TextStream:
    """Writes LF as CRLF and reads CR as LF. `buffer` does neither."""

    def __init__(self, usb: Usb) -> None:
        self.buffer = usb

    def write(self, text: str | bytes) -> int:
        data = text.encode() if isinstance(text, str) else bytes(text)
        self.buffer.write(data.replace(b"\n", b"\r\n"))
        return len(data)

    def read(self, length: int) -> str:
        return self.buffer.read(length).replace(b"\r", b"\n").decode("latin-1")

    def readline(self) -> str:
        line = ""
        while not line.endswith("\n"):
            line += self.read(1)
        return line


class Poll:
    def __init__(self, usb: Usb) -> None:
        self._usb = usb
        self._wanted: dict[object, int] = {}

    def register(self, stream: object, events: int = POLLIN | POLLOUT) -> None:
        self._wanted[stream] = events

    def poll(self, timeout_ms: int = -1) -> list[tuple[object, int]]:
        start_us = now_us = self._usb.spend(CALL_US)
        while True:
            ready = self._usb.ready()
            found = [(stream, events & ready) for stream, events in self._wanted.items() if events & ready]
            if found or 0 <= timeout_ms * 1000 <= now_us - start_us:
                return found
            now_us = self._usb.spend(_WAIT_STEP_US)
