"""Finds every ISO 14443A tag on a PN532's pad: list one, halt it, and ask again until none answers.

Asking for two at once would gain little, and owners report that real chips then miss every second poll.
Sections are those of NXP's user manual, UM0701-02.
"""

import time

from micropython import const

from .pn532_wires import Wires, frame
from .reader import Fault, Reader

_NORMAL_MODE = frame(b"\x14\x01\x00\x00")  # SAMConfiguration, without which the chip goes back to sleep (3.1.3.3)
_NO_HANDSHAKES = frame(b"\x12\x00")  # SetParameters: a phone or bank card is selected and halted like any tag
_TRY_TWICE = frame(b"\x32\x05\x00\x01\x01")  # or a poll of an empty pad would never end (7.3.1)
_FIELD_ON = frame(b"\x32\x01\x01")
_FIELD_OFF = frame(b"\x32\x01\x00")
_LIST_ONE = frame(b"\x4a\x01\x00")
_HALT = frame(b"\x44\x00")  # InDeselect; InRelease would also cut the field (7.3.11)
_READ_FIFO = frame(b"\x06\x63\x39")
_UNANSWERED = b"\x26"  # our request, still in the FIFO because no tag has written over it

_COMMAND_LIMIT_MS = const(50)
_POLL_LIMIT_MS = const(300)  # real chips have been seen to take over 100
_SETTLE_MS = const(25)  # to send a frame, have it acknowledged and let it run: the next would cancel it (6.2.2.2)
_TAG_WAKE_MS = const(5)  # ISO 14443-3
_TAG_RESET_MS = const(5)  # without a field, for a tag to forget that it was halted

_MAX_TAGS = const(16)
_MAX_MISHAPS = const(4)
_SCAN_LIMIT_MS = const(700)


class Pn532Reader(Reader):
    def __init__(self, wires: Wires) -> None:
        self._wires = wires
        self._ready = False
        self._fifo_tells = False

    def scan(self) -> tuple[bool, list[bytes]]:
        found: list[bytes] = []
        try:
            if not self._ready:
                self._set_up()
            time.sleep_ms(_TAG_RESET_MS)
            self._command(_FIELD_ON)
            time.sleep_ms(_TAG_WAKE_MS)
            complete = self._search(found)
            self._command(_FIELD_OFF)
        except Fault:
            self.close()
            raise
        return complete, sorted(found)

    def close(self) -> None:
        """The module has no reset wire, so all that can be done is to ask."""
        self._ready = False
        self._wires.interrupt(_FIELD_OFF)
        time.sleep_ms(_SETTLE_MS)

    def _set_up(self) -> None:
        # Clones answer SAMConfiguration wrongly or not at all, so the commands after it show whether it worked.
        self._wires.interrupt(_NORMAL_MODE)
        time.sleep_ms(_SETTLE_MS)
        for request in (_NO_HANDSHAKES, _TRY_TWICE, _FIELD_OFF):
            self._command(request)
        self._ready = True

    def _search(self, found: list[bytes]) -> bool:
        start = time.ticks_ms()
        mishaps = 0
        while mishaps < _MAX_MISHAPS and time.ticks_diff(time.ticks_ms(), start) < _SCAN_LIMIT_MS:
            listed = self._wires.command(_LIST_ONE, _POLL_LIMIT_MS)
            if listed[:1] == b"\x00":
                return self._was_silent()  # either way the chip has cut the field, which ends every halt (3.1.3.4)
            uid = _uid(listed)
            if uid is None or uid in found:  # some cards answer again after being halted, and hide the rest
                mishaps += 1
            elif len(found) == _MAX_TAGS:
                return False
            else:
                found.append(uid)
            self._command(_HALT)  # its status is not needed: the next poll shows whether it worked
        return False

    def _was_silent(self) -> bool:
        """A poll also lists nothing when a tag answered and then faded, and that is not an empty pad."""
        silent = self._command(_READ_FIFO) == _UNANSWERED
        self._fifo_tells |= silent  # a clone's may never do so, and its word must then be taken
        return silent or not self._fifo_tells

    def _command(self, request: bytes) -> bytes:
        return self._wires.command(request, _COMMAND_LIMIT_MS)


def _uid(listed: bytes) -> bytes | None:
    """After the count, the target's number, ATQA and SAK. Only the length byte is trusted to tell its size."""
    length = listed[5] if len(listed) > 5 and listed[0] == 1 else 0
    return listed[6 : 6 + length] if length in (4, 7, 10) and len(listed) >= 6 + length else None
