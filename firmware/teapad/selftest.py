"""Looks at each chip's wires, and prints what it saw for `teatable doctor` to explain.

The doctor sends this file with `mpremote run`, so it imports nothing of the firmware, whose version may differ.
Unlike the drivers it goes on after a failure: which things still work is what tells one wire from another.
Pages are those of NXP's PN5180 data sheet, rev. 4.0.
"""

import binascii
import json
import struct
import time

from machine import SPI, UART, Pin
from micropython import const

_IRQ_ENABLE = const(0x01)  # free to write patterns to, as the IRQ pin is not wired
_IRQ_STATUS = const(0x02)
_RF_STATUS = const(0x1D)
_PATTERNS = (0x5555, 0xAAAA, 0x00FF, 0xFF00) * 5
_BOOT_MS = const(10)
_FIELD_MS = const(5)
_RISE_POLLS = const(20)
_FALL_POLLS = const(200)
_POLL_US = const(100)

# Wake up, which takes up to 2 ms, then GetFirmwareVersion: NXP's UM0701-02, 6.3.2.3 and 7.2.2.
_PN532_WAKE = b"\x55\x55" + bytes(24)
_PN532_VERSION = b"\x00\x00\xff\x02\xfe\xd4\x02\x2a\x00"
_PN532_ANSWER_MS = const(100)


class _Pn5180:
    def __init__(self, pins: dict[str, int]) -> None:
        self.busy_rose = False
        self._nss = Pin(pins["nss"], Pin.OUT, value=1)
        self._busy = Pin(pins["busy"], Pin.IN, Pin.PULL_DOWN)
        self._reset = Pin(pins["reset"], Pin.OUT, value=0)
        sck, mosi, miso = Pin(pins["sck"]), Pin(pins["mosi"]), Pin(pins["miso"])
        baudrate = pins.get("baudrate", 1_000_000)
        self._spi = SPI(pins["spi"], baudrate=baudrate, polarity=0, phase=0, sck=sck, mosi=mosi, miso=miso)

    def examine(self) -> dict[str, object]:
        try:
            self._restart()
            if not self._await_busy(0, _FALL_POLLS):
                return {"busy_stuck": True}
            seen: dict[str, object] = {"versions": _hex(self._ask(b"\x07\x10\x06", 6))}  # p. 40
            seen["busy_rose"] = self.busy_rose
            seen["misread"] = sum(not self._keeps(pattern) for pattern in _PATTERNS)
            seen["tries"] = len(_PATTERNS)
            self._restart()
            seen["forgot"] = self._read(_IRQ_ENABLE) & 0xFFFF != _PATTERNS[-1]
            self._frame(b"\x11\x0d\x8d")  # ISO 15693, p. 38
            self._frame(b"\x16\x00")  # field on
            time.sleep_ms(_FIELD_MS)
            seen["irqs"], seen["rf_status"] = self._read(_IRQ_STATUS), self._read(_RF_STATUS)
            self._frame(b"\x17\x00")  # field off, even if the reset wire is broken
            return seen
        finally:
            self._reset.value(0)

    def _restart(self) -> None:
        self._reset.value(0)
        time.sleep_ms(1)
        self._reset.value(1)
        time.sleep_ms(_BOOT_MS)

    def _keeps(self, pattern: int) -> bool:
        self._frame(struct.pack("<BBI", 0x00, _IRQ_ENABLE, pattern))
        return self._read(_IRQ_ENABLE) & 0xFFFF == pattern

    def _read(self, register: int) -> int:
        return int.from_bytes(self._ask(bytes((0x04, register)), 4), "little")

    def _ask(self, command: bytes, length: int) -> bytes:
        self._frame(command)
        return self._frame(b"\xff" * length)

    def _frame(self, mosi: bytes) -> bytes:
        miso = bytearray(len(mosi))
        self._nss.value(0)
        self._spi.write_readinto(mosi, miso)
        rose = self._await_busy(1, _RISE_POLLS)
        self.busy_rose |= rose
        self._nss.value(1)
        if rose:
            self._await_busy(0, _FALL_POLLS)
        else:
            time.sleep_ms(1)  # the chip may be at work behind a broken BUSY wire
        return bytes(miso)

    def _await_busy(self, level: int, polls: int) -> bool:
        for _ in range(polls):
            if self._busy.value() == level:
                return True
            time.sleep_us(_POLL_US)
        return False


def _examine_pn532(pins: dict[str, int]) -> dict[str, object]:
    rx = Pin(pins["rx"], Pin.IN, Pin.PULL_UP)  # so that a loose wire is silent
    uart = UART(pins["uart"], baudrate=115200, tx=Pin(pins["tx"]), rx=rx)
    for _ in range(2):  # the first may only finish a command that Ctrl-C cut short
        uart.read()
        uart.write(_PN532_WAKE + _PN532_VERSION)
        time.sleep_ms(_PN532_ANSWER_MS)
    return {"answer": _hex(uart.read() or b"")}


def _hex(data: bytes) -> str:
    return binascii.hexlify(data).decode()


def run() -> None:
    with open("config.json", "rb") as file:
        pads = json.loads(file.read().lstrip(b"\xef\xbb\xbf"))["pads"]
    # All first: the modules have no pull-up on NSS, so each must be deselected before any frame.
    chips = {pad["pad"]: _Pn5180(pad) for pad in pads if pad["chip"] == "pn5180"}
    for pad in pads:
        seen = chips[pad["pad"]].examine() if pad["pad"] in chips else _examine_pn532(pad)
        print("selftest", json.dumps({"wiring": pad, "seen": seen}))


if __name__ == "__main__":
    run()
