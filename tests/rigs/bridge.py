"""Runs under MicroPython: starts main.py with a `machine` whose wires lead, through two pipes, to the chip models.

The virtual clock is kept here, so waits cost nothing. Pin changes and SPI writes are queued with their times and
sent along with the next question. BUSY on a healthy chip is foreseen instead of asked for; each such reading is
queued too, and the rig fails if the model would have read otherwise.
"""

import json
import select
import struct
import sys

from stand_in_machine import CALL_US, Machine, NeoPixelModule, Time

with open("rig.json") as file:
    RIG = json.load(file)
BUSY_US = RIG["busy_us"]  # by a frame's first byte
BUSY_PIN = {pad["nss"]: pad["busy"] for pad in RIG["pads"] if "nss" in pad}
RESET_PINS = {pad["reset"] for pad in RIG["pads"] if "reset" in pad}
real_poll = select.poll


class Bridge:
    def __init__(self):
        self.wires = self
        self.questions = open(RIG["questions"], "wb")  # noqa: SIM115
        self.answers = open(RIG["answers"], "rb")  # noqa: SIM115
        self.queue = bytearray()
        self.now_us = self.until_us = RIG["now_us"]
        self.busy_until_us = {}  # by BUSY pin, for the chips that can be foreseen
        self.frames = {}  # by BUSY pin, for the selected chips: the frame's first byte, or None

    def tell(self, kind, pin=0, level=0, data=b""):
        self.queue += struct.pack("<BQBBH", ord(kind), self.now_us, pin, level, len(data)) + data

    def ask(self, length):
        self.questions.write(self.queue)
        self.queue = bytearray()
        return self.answers.read(length)

    def rest(self):
        self.tell("r")
        self.until_us, interrupted = struct.unpack("<QB", self.ask(9))
        self.busy_until_us.clear()  # the test may have broken a chip meanwhile
        if interrupted:
            raise KeyboardInterrupt

    def spend(self, us):
        end_us = self.now_us + us
        while end_us > self.until_us:
            self.now_us = self.until_us
            self.rest()
        self.now_us = end_us
        return end_us

    def drive(self, pin, level):
        self.tell("d", pin, level)
        if pin in RESET_PINS:
            self.busy_until_us.clear()
        busy_pin = BUSY_PIN.get(pin)
        if busy_pin is None:
            return
        if not level:
            self.frames.setdefault(busy_pin, None)
            return
        first = self.frames.pop(busy_pin, None)
        if first is not None and busy_pin in self.busy_until_us:
            self.busy_until_us[busy_pin] = max(self.busy_until_us[busy_pin], self.now_us + BUSY_US[first])

    def sense(self, pin):
        if pin in self.busy_until_us and len(self.queue) < 1000:
            level = self.frames.get(pin) is not None or self.now_us < self.busy_until_us[pin]
            self.tell("f", pin, level)
            return level
        self.tell("s", pin)
        level, at_rest = self.ask(2)
        if at_rest:
            self.busy_until_us[pin] = 0
        return level

    def write(self, bus, mosi, kind="w"):
        self.tell(kind, data=struct.pack("4b", *bus) + mosi)
        for pin, first in self.frames.items():
            if first is None and mosi:
                self.frames[pin] = mosi[0]

    def transfer(self, bus, mosi):
        self.write(bus, mosi, "t")
        return self.ask(len(mosi))

    def converse(self, uart, sent):
        self.tell("u", data=struct.pack("<3BI", *uart) + sent)
        (length,) = struct.unpack("<H", self.ask(2))
        return self.answers.read(length) if length else b""

    def sound(self, pin, hertz):
        self.tell("b", pin, data=struct.pack("<I", hertz))

    def shine(self, pin, colour):
        self.tell("l", pin, data=colour)


class Poll:
    """The real poll, but its time-outs pass on the virtual clock."""

    def __init__(self):
        self.real = real_poll()
        self.register = self.real.register

    def poll(self, timeout_ms=-1):
        start_us = now_us = bridge.spend(CALL_US)
        while True:
            found = self.real.poll(0)
            if found or 0 <= timeout_ms * 1000 <= now_us - start_us:
                return found
            now_us = bridge.spend(1000)


class Select:
    POLLIN, POLLOUT, poll = select.POLLIN, select.POLLOUT, Poll


bridge = Bridge()
sys.modules["machine"] = Machine(bridge, bytes(RIG["unique_id"]))
sys.modules["neopixel"] = NeoPixelModule
sys.modules["time"] = Time(bridge, RIG["uptime_ms"])
sys.modules["select"] = Select
try:
    bridge.rest()
    with open(RIG["main"]) as file:
        main = compile(file.read(), "main.py", "exec")
    exec(main, {"__name__": "__main__"})
except KeyboardInterrupt:
    pass
finally:
    bridge.questions.write(bridge.queue)
