"""The UART to a PN532: a command goes out, an acknowledgement comes back, and then the response.

Sections are those of NXP's user manual, UM0701-02.
"""

import time

from machine import UART
from micropython import const

from .reader import Fault

BAUD = const(115_200)

_START = b"\x00\xff"
_ACK = b"\x00\x00\xff\x00\xff\x00"  # from us, it cancels the command at work
_NACK = b"\x00\x00\xff\xff\x00\x00"  # asks for the response again
_WAKE = b"\x55\x55" + bytes(24)  # the first byte wakes the chip, which is then deaf for up to 2 ms (6.3.2.3)
_SYNTAX_ERROR = b"\x7f"

_ACK_LIMIT_MS = const(30)  # the chip promises 15 (6.2.3)
_GAP_LIMIT_MS = const(10)  # within a frame, whose bytes follow one another without a pause
_CANCEL_MS = const(5)
_FRAME_MS = const(3)  # the longest response that we ask for
_MOST_BYTES = const(64)  # twice the longest exchange that we start
_POLL_US = const(250)


def frame(command: bytes) -> bytes:
    data = b"\xd4" + command
    return b"\x00" + _START + bytes((len(data), -len(data) & 0xFF)) + data + bytes((-sum(data) & 0xFF, 0))


class Wires:
    def __init__(self, uart: UART) -> None:
        self._uart = uart
        self._heard = b""

    def interrupt(self, request: bytes) -> None:
        """Send a frame to a chip that may be asleep, busy or dead, and expect no answer."""
        self._uart.write(_WAKE + _ACK)
        time.sleep_ms(_CANCEL_MS)
        self._uart.write(_WAKE + request)

    def command(self, request: bytes, limit_ms: int) -> bytes:
        """Send a whole frame, and give the data of its response. Raises `Fault`."""
        try:
            self._send(request)
        except Fault as fault:
            if fault.args[0] != "no-reply":
                raise
            self._send(request)  # the chip ignores a damaged frame, and expects it again (6.2.3)
        try:
            response = self._frame(limit_ms, "chip-stuck")
        except Fault as fault:
            if fault.args[0] != "bad-uart":
                raise
            time.sleep_ms(_FRAME_MS)  # for the rest of the damaged frame to pass
            self._write(_NACK)
            response = self._frame(_ACK_LIMIT_MS, "bad-uart")
        if response == _SYNTAX_ERROR:
            raise Fault("chip-error")
        if response[:2] != bytes((0xD5, request[6] + 1)):
            raise Fault("bad-uart")
        return response[2:]

    def _send(self, request: bytes) -> None:
        """Returns once the chip has acknowledged the frame."""
        self._write(request)
        if self._frame(_ACK_LIMIT_MS, "no-reply"):
            raise Fault("bad-uart")

    def _write(self, data: bytes) -> None:
        self._receive()
        self._heard = b""  # late answers belong to earlier commands
        self._uart.write(data)

    def _receive(self) -> bytes:
        waiting = self._uart.any()  # asking for more would make the UART wait
        return (self._uart.read(waiting) or b"") if waiting else b""

    def _frame(self, limit_ms: int, silence: str) -> bytes:
        """The data of the next frame, which is empty for an acknowledgement."""
        start = time.ticks_ms()
        while True:
            # The clock is read first, so that a pause on our side is never blamed on the chip.
            now = time.ticks_ms()
            more = self._receive()
            self._heard += more
            data = self._take_frame()
            if data is not None:
                return data
            begun = bool(self._heard.strip(b"\x00"))
            if more and begun:
                start, limit_ms = now, _GAP_LIMIT_MS
            if len(self._heard) > _MOST_BYTES or time.ticks_diff(now, start) > limit_ms:
                raise Fault("bad-uart" if begun else silence)
            time.sleep_us(_POLL_US)

    def _take_frame(self) -> bytes | None:
        heard = self._heard
        at = heard.find(_START) + 2
        if at < 2 or len(heard) < at + 2:
            return None
        length, check = heard[at], heard[at + 1]
        if not length and check == 0xFF:
            self._heard = heard[at + 2 :]
            return b""
        if not length or (length + check) & 0xFF:
            raise Fault("bad-uart")
        end = at + 2 + length
        if len(heard) <= end:
            return None
        if sum(heard[at + 2 : end + 1]) & 0xFF:
            raise Fault("bad-uart")
        self._heard = heard[end + 1 :]
        return heard[at + 2 : end]
