"""MicroPython's `machine`, `neopixel` and `time` on virtual wires and a virtual clock, as far as we use them.

This file runs under CPython and under MicroPython, so it imports nothing at run time.
"""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Protocol

    from .wiring import Bus, Uart

    class Wires(Protocol):
        def drive(self, pin: int, level: bool) -> None: ...
        def sense(self, pin: int) -> bool: ...
        def transfer(self, bus: Bus, mosi: bytes) -> bytes: ...
        def converse(self, uart: Uart, sent: bytes) -> bytes: ...
        def sound(self, pin: int, hertz: int) -> None: ...
        def shine(self, pin: int, colour: bytes) -> None: ...

    class Board(Protocol):
        def spend(self, us: int) -> int:
            """Let time pass, and tell the time."""

        def write(self, bus: Bus, mosi: bytes) -> object:
            """A transfer whose result nobody wants."""

        @property
        def wires(self) -> Wires: ...


CALL_US = 20  # assumed: one call, and the bytecode around it, on an RP2040
TICKS_PERIOD = 1 << 30
_MOST_BAUD = 7_000_000
_NO_BUS = (-1, -1, -1, -1)
_UART_BUFFER_BYTES = 256
_PIXEL_US = 30  # 24 bits at 800 kHz


class Pin:
    IN, OUT = 0, 1
    PULL_UP, PULL_DOWN = 1, 2
    board: "Board"
    outputs: "set[int]"
    levels: "dict[int, bool]"

    def __init__(self, id: int, mode: int = -1, pull: "int | None" = -1, *, value: object = None) -> None:
        if not 0 <= id < 30:
            raise ValueError("invalid pin")
        self.number = id
        self.init(mode, pull, value=value)

    def init(self, mode: int = -1, pull: "int | None" = -1, *, value: object = None) -> None:
        if mode == self.OUT:
            self.outputs.add(self.number)
            self.value(self.levels.get(self.number, False) if value is None else value)
        elif mode == self.IN:
            self.outputs.discard(self.number)

    def value(self, level: object = None) -> "int | None":
        board, number = self.board, self.number
        board.spend(CALL_US)
        if level is None:
            return int(self.levels[number] if number in self.outputs else board.wires.sense(number))
        self.levels[number] = bool(level)
        if number in self.outputs:
            board.wires.drive(number, bool(level))
        return None

    __call__ = value


class SPI:
    LSB, MSB = 0, 1
    board: "Board"

    def __init__(
        self,
        id: int,
        baudrate: int = 1_000_000,
        *,
        polarity: int = 0,
        phase: int = 0,
        bits: int = 8,
        firstbit: int = 1,
        sck: Pin,
        mosi: Pin,
        miso: Pin,
    ) -> None:
        if id not in (0, 1):
            raise ValueError(f"SPI({id}) doesn't exist")
        for name, pin, role in (("SCK", sck, 2), ("MOSI", mosi, 3), ("MISO", miso, 0)):
            if pin.number % 4 != role or pin.number // 8 % 2 != id:  # the RP2040's pin functions
                raise ValueError(f"bad {name} pin")
        understood = (polarity, phase, bits, firstbit) == (0, 0, 8, self.MSB) and baudrate <= _MOST_BAUD
        self._bus = (id, sck.number, mosi.number, miso.number) if understood else _NO_BUS
        self._baudrate = baudrate

    def write(self, data: bytes) -> None:
        self._clock_out(len(data))
        self.board.write(self._bus, bytes(data))

    def readinto(self, buffer: bytearray, write: int = 0) -> None:
        buffer[:] = self._exchange(bytes([write]) * len(buffer))

    def write_readinto(self, data: bytes, buffer: bytearray) -> None:
        if len(data) != len(buffer):
            raise ValueError("buffers must be the same length")
        buffer[:] = self._exchange(bytes(data))

    def _exchange(self, mosi: bytes) -> bytes:
        self._clock_out(len(mosi))
        return self.board.wires.transfer(self._bus, mosi)

    def _clock_out(self, length: int) -> None:
        self.board.spend(CALL_US + length * 8_000_000 // self._baudrate)


class UART:
    """Never waits: `write` only fills the buffer, and `read` gives what is there."""

    board: "Board"

    def __init__(self, id: int, baudrate: int = 115_200, *, tx: Pin, rx: Pin, timeout: int = 0) -> None:
        if id not in (0, 1):
            raise ValueError(f"UART({id}) doesn't exist")
        for name, pin, role in (("TX", tx, 0), ("RX", rx, 1)):
            if pin.number % 4 != role or (pin.number + 4) // 8 % 2 != id:  # the RP2040's pin functions
                raise ValueError(f"bad {name} pin")
        self._uart = (id, tx.number, rx.number, baudrate)
        self._received = b""

    def write(self, data: bytes) -> int:
        self.board.spend(CALL_US)
        self._received = (self._received + self.board.wires.converse(self._uart, bytes(data)))[:_UART_BUFFER_BYTES]
        return len(data)

    def any(self) -> int:
        self.write(b"")
        return len(self._received)

    def read(self, length: int = _UART_BUFFER_BYTES) -> "bytes | None":
        self.any()
        data, self._received = self._received[:length], self._received[length:]
        return data or None


class PWM:
    def __init__(self, pin: Pin) -> None:
        self._pin = pin
        self._hertz = self._duty = 0

    def freq(self, hertz: int) -> None:
        if hertz < 8:
            raise ValueError("freq too small")
        self._set(hertz, self._duty)

    def duty_u16(self, duty: int) -> None:
        self._set(self._hertz, duty)

    def _set(self, hertz: int, duty: int) -> None:
        board, before = self._pin.board, self._heard()
        board.spend(CALL_US)
        self._hertz, self._duty = hertz, duty
        if self._heard() != before:
            board.wires.sound(self._pin.number, self._heard())

    def _heard(self) -> int:
        return self._hertz if 0 < self._duty < 0xFFFF else 0


class NeoPixel:
    def __init__(self, pin: Pin, count: int) -> None:
        self._pin, self._count = pin, count
        self._colour = bytes(3)

    def fill(self, colour: "tuple[int, int, int]") -> None:
        self._colour = bytes(colour)

    def write(self) -> None:
        self._pin.board.spend(CALL_US + self._count * _PIXEL_US)
        self._pin.board.wires.shine(self._pin.number, self._colour)


class NeoPixelModule:
    NeoPixel = NeoPixel


class Machine:
    PWM = PWM

    def __init__(self, board: "Board", unique_id: bytes) -> None:
        # Subclasses, because each Pico in a process has pins of its own.
        self.Pin: Any = type("Pin", (Pin,), {"board": board, "outputs": set(), "levels": {}})
        self.SPI: Any = type("SPI", (SPI,), {"board": board})
        self.UART: Any = type("UART", (UART,), {"board": board})
        self._unique_id = unique_id

    def unique_id(self) -> bytes:
        return self._unique_id


class Time:
    def __init__(self, board: "Board", uptime_ms: int) -> None:
        self._spend = board.spend
        self._offset_us = uptime_ms * 1000 - board.spend(0)

    def ticks_us(self) -> int:
        return (self._spend(CALL_US) + self._offset_us) % TICKS_PERIOD

    def ticks_ms(self) -> int:
        return (self._spend(CALL_US) + self._offset_us) // 1000 % TICKS_PERIOD

    def ticks_add(self, ticks: int, delta: int) -> int:
        return (ticks + delta) % TICKS_PERIOD

    def ticks_diff(self, end: int, start: int) -> int:
        return (end - start + TICKS_PERIOD // 2) % TICKS_PERIOD - TICKS_PERIOD // 2

    def sleep_us(self, us: int) -> None:
        self._spend(CALL_US + max(us, 0))

    def sleep_ms(self, ms: int) -> None:
        self.sleep_us(ms * 1000)
