"""A pretend Pico that feeds a scanner, for tests that read like a story."""

from teatable.scanner.scanner import Scanner
from teatable.scanner.wire import frame

A, B, C, D = (f"E00401500000000{digit}" for digit in "ABCD")


class Pads:
    def __init__(self, period=100, layout=range(9)):
        self.scanner = Scanner(layout)
        self.period, self.now, self.seq, self.boot = period, 0, 0, "b0"

    def say(self, text):
        return self.scanner.hear(frame(text), self.now)

    def scan(self, pad, *uids, status="ok"):
        self.seq += 1
        return self.say(" ".join(["scan", self.boot, str(self.seq), str(pad), status, *uids]))

    def play(self, script, pad=0):
        """A scan of one pad for each mark: a is A, . is empty, p partial, f fault, d damaged, - lost."""
        facts = []
        for mark in script:
            if mark == "d":
                facts += self.scanner.hear(b"scan b0 1 0 o", self.now)
            elif mark != "-":
                status = {"p": "partial", "f": "fault"}.get(mark, "ok")
                facts += self.scan(pad, *[A] * (mark == "a"), status=status)
            self.now += self.period
        return facts

    def sweep(self, lying, times=1, pads=(1, 2, 3)):
        facts = []
        for _ in range(times):
            for pad in pads:
                facts += self.scan(pad, *lying.get(pad, ()))
            self.now += self.period
        return facts

    def restart(self):
        self.boot, self.seq = self.boot + "0", 0

    def codes(self):
        return [notice.code for notice in self.scanner.notices(self.now)]
