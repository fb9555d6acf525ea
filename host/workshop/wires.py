"""From what the firmware's self-test saw to the wire that is most likely at fault."""

import json
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from .findings import Finding, Grade

# IRQ_STATUS and RF_STATUS: NXP's PN5180 data sheet, rev. 4.0, p. 88 and 105.
_OTHER_FIELD, _TOO_HOT = 1 << 10, 1 << 16
_FIELD_IS_ON = 1 << 17
# The response to GetFirmwareVersion: NXP's UM0701-02, 6.2.1.1 and 7.2.2.
_PN532_VERSION = re.compile(rb"\x00\xff(.)(.)(\xd5\x03.*)", re.DOTALL)
_PN532_IC = 0x32
_PN532_ECHO = b"\xd4\x02\x2a"
_LABELS = {"reset": "RST"}  # as printed on the module


@dataclass(frozen=True)
class ChipTest:
    wiring: Mapping[str, Any]  # the pad's entry in config.json
    seen: Mapping[str, Any]

    @property
    def pad(self) -> int:
        return int(self.wiring["pad"])

    def wire(self, key: str) -> str:
        return f"{_LABELS.get(key, key.upper())} (GP{self.wiring[key]})"

    def reads_only(self, digit: str) -> bool:
        return set(self.seen.get("versions", "")) == {digit}


def read_tests(output: str) -> list[ChipTest]:
    return [ChipTest(**json.loads(found)) for found in re.findall(r"^selftest (\{.*\})", output, re.MULTILINE)]


def judge(test: ChipTest, on_this_pico: Sequence[ChipTest]) -> Finding:
    if test.wiring["chip"] == "pn532":
        grade, text = _pn532(test)
    elif trouble := _dead(test, on_this_pico) or _unreliable(test) or _no_field(test):
        grade, text = Grade.PROBLEM, trouble
    else:
        minor, major = bytes.fromhex(test.seen["versions"])[2:4]
        grade, text = Grade.OK, f"PN5180 {major}.{minor} answers, resets and switches its field on."
    return Finding(grade, f"Pad {test.pad}: {text}", json.dumps({"wiring": test.wiring, "seen": test.seen}))


def _dead(test: ChipTest, on_this_pico: Sequence[ChipTest]) -> str | None:
    wire = test.wire
    if test.seen.get("busy_stuck"):
        return f"BUSY stays high after a reset. Check {wire('busy')}, then {wire('reset')} and the 3.3 V supply."
    if not (test.reads_only("f") or test.reads_only("0")):
        return None
    reads = "reads all ones" if test.reads_only("f") else "reads all zeros"
    bus = [other for other in on_this_pico if other.wiring.get("spi") == test.wiring["spi"]]
    if not test.seen["busy_rose"]:
        return (
            f"{reads}, and BUSY never moves, so no chip is listening. Check the 3.3 V supply and ground, "
            f"then {wire('nss')}, {wire('sck')} and {wire('reset')}."
        )
    if len(bus) > 1 and all(other.reads_only("0") for other in bus):
        return (
            f"{reads}, like every pad on its bus. Check {wire('miso')} for a break or a short to ground, "
            "then unplug the modules one by one: one of them may hold it low."
        )
    return f"{reads}, though BUSY moves, so the chip has power. Check {wire('miso')} and {wire('mosi')}; swapped?"


def _unreliable(test: ChipTest) -> str | None:
    wire, seen = test.wire, test.seen
    if not seen["busy_rose"]:
        return f"something answers, but BUSY never rises. Check {wire('busy')}; is it swapped with another pad's?"
    if seen["misread"]:
        return (
            f"{seen['misread']} of {seen['tries']} values read back wrong. Check ground, {wire('sck')}, "
            f'{wire("mosi")} and {wire("miso")}, and keep them under 30 cm, or lower "baudrate" in config.json.'
        )
    if not seen["forgot"]:
        return f"the chip answers, but ignores a reset. Check {wire('reset')}."
    return None


def _no_field(test: ChipTest) -> str | None:
    if test.seen["irqs"] & _TOO_HOT:
        return "the chip is too hot. Unplug it, let it cool, and move metal away from its antenna."
    if test.seen["irqs"] & _OTHER_FIELD:
        return "another NFC field is in the way. Move phones and other Picos' pads away from it."
    if not test.seen["rf_status"] & _FIELD_IS_ON:
        return "the chip answers, but its field does not come on. Check its 5 V supply: it needs both 5 V and 3.3 V."
    return None


def _pn532_version(answer: bytes) -> bytes | None:
    """The data of the response, if it is whole and both its checksums hold."""
    found = _PN532_VERSION.search(answer)
    if not found:
        return None
    length, check = found[1][0], found[2][0]
    body = found[3][: length + 1]
    sound = len(body) == length + 1 and (length + check) % 256 == sum(body) % 256 == 0
    return body[2:-1] if sound else None


def _pn532(test: ChipTest) -> tuple[Grade, str]:
    answer = bytes.fromhex(test.seen["answer"])
    version = _pn532_version(answer)
    if version is not None:
        if len(version) == 4 and version[0] == _PN532_IC:
            return Grade.OK, f"PN532 {version[1]}.{version[2]} answers."
        return Grade.OK, "a chip answers, but not with a PN532's version. It is probably a clone, which may do as well."
    crossed = f"the Pico's {test.wire('tx')} goes to the module's RX, and the Pico's {test.wire('rx')} to its TX"
    if _PN532_ECHO in answer:
        return Grade.PROBLEM, f"the Pico hears only itself, so TX and RX are joined. Check that {crossed}."
    if not answer.strip(b"\0"):  # an input that is held low reads as a zero
        return Grade.PROBLEM, (
            f"the PN532 is silent. Check that its switches are set to HSU (UART), that {crossed}, and that it has "
            "power and ground. Unplug it after moving a switch."
        )
    return Grade.PROBLEM, f"the PN532's answer is garbled. Check ground and {test.wire('rx')}, and keep them short."
