"""The PN532 model against outside evidence: NXP's UM0701-02, published frames, and two programs for the real chip."""

import os
import re
import subprocess

import nfc.clf.pn532
import nfc.clf.transport
import pytest

from teatable.simulator.chips.bench import Bench
from teatable.simulator.chips.ntags import WAKE_US, NtagPad
from teatable.simulator.chips.pn532 import ACK, ERROR, NACK, PN532, frame
from teatable.simulator.chips.pn532_commands import Make
from tests.rigs.pn532_on_pty import Pn532OnPty
from tests.tools import need

STICKER, CLASSIC, LONG = "0416C6C2D73881", "82ACB95D", "04112233445566778899"
VERSION = frame(b"\xd4\x02")


class Desk:
    def __init__(self):
        self.bench = Bench()
        self.pad = NtagPad(self.bench)
        self.chip = PN532(self.bench, self.pad)

    def send(self, data, wait_us=100_000):
        self.chip.receive(data)
        self.bench.now_us += wait_us
        return self.chip.transmit()

    def lay(self, *uids):
        for uid in uids:
            self.pad.put(uid)
        self.bench.now_us += WAKE_US

    def ask(self, command):
        answer = self.send(frame(bytes.fromhex("d4" + command)))
        assert answer.startswith(ACK)
        return answer[len(ACK) + 6 : -2].hex().upper()


@pytest.fixture
def desk():
    desk = Desk()
    desk.send(bytes(10) + frame(bytes.fromhex("d41401")))
    desk.ask("3205 000100")
    desk.ask("3201 01")
    return desk


def test_it_answers_the_frames_that_nfcpy_opens_with():
    desk = Desk()
    version = desk.send(bytes(10) + bytes.fromhex("0000ff02fed4022a00"))
    assert version.startswith(ACK + bytes.fromhex("0000ff06fad50332"))
    configured = desk.send(bytes(10) + bytes.fromhex("0000ff05fbd4140100001700"))
    assert configured == ACK + bytes.fromhex("0000ff02fed5151600")


def test_it_lists_a_sticker_as_in_nfcpys_test_vectors(desk):
    desk.lay(STICKER)
    assert desk.ask("4a0100") == "4B0101004400070416C6C2D73881"


def test_it_lists_and_deselects_a_card_as_in_a_log_from_an_acr122u(desk):
    desk.lay(CLASSIC)
    desk.chip.make = Make.MUDDLED_CLONE  # the log has the ATQA's bytes in the other order than nfcpy's vector
    assert desk.ask("4a0100") == "4B01010400080482ACB95D"
    assert desk.ask("4400") == "4500"


def test_a_sleeping_chip_misses_a_frame_with_no_preamble():
    assert Desk().send(VERSION) == b""


@pytest.mark.parametrize(
    ("preamble", "wake_us", "heard"),
    [
        (bytes(10), 500, True),
        (bytes(9), 500, False),
        (b"\x55" + bytes(5), 500, True),
        (b"\x55\x55" + bytes(14), 2000, False),
        (b"\x55\x55" + bytes(24), 2000, True),
    ],
)
def test_it_wakes_some_time_after_the_fifth_rising_edge(preamble, wake_us, heard):  # 7.2.11
    desk = Desk()
    desk.chip.wake_us = wake_us
    assert desk.send(preamble + VERSION).startswith(ACK) == heard


def test_it_sleeps_again_until_it_has_had_sam_configuration():  # 3.1.3.3
    desk = Desk()
    assert desk.send(bytes(10) + VERSION)
    assert not desk.send(VERSION)
    desk = Desk()
    assert desk.send(bytes(10) + frame(bytes.fromhex("d41401")))
    assert desk.send(VERSION)


def test_preamble_and_postamble_may_be_anything_or_nothing(desk):  # 6.2.1.6
    bare = bytes.fromhex("00ff02fed4022a")
    answer = ACK + frame(bytes.fromhex("d503 32010607"))
    assert desk.send(bare) == desk.send(b"\x12\xff" + bare + b"\x34") == answer


@pytest.mark.parametrize(("pause_us", "heard"), [(88_000, True), (90_000, False)])
def test_half_a_frame_is_forgotten_after_89_ms(desk, pause_us, heard):  # 6.2.2.1
    desk.send(VERSION[:6], pause_us)
    assert desk.send(VERSION[6:]).startswith(ACK) == heard
    assert desk.send(VERSION).startswith(ACK)


@pytest.mark.parametrize(
    "command", ["4a0000", "4a0105", "4a0204", "4a0103", "4a0101", "3202 00110a", "3203 00", "1009"]
)
def test_the_manuals_syntax_errors(desk, command):
    assert desk.send(frame(bytes.fromhex("d4" + command))) == ACK + ERROR


def test_a_poll_that_finds_nothing_cuts_the_field(desk):  # 3.1.3.4
    assert desk.ask("4a0100") == "4B00"
    assert not desk.chip.field_on


def test_releasing_the_last_target_cuts_the_field_and_deselecting_does_not(desk):  # 7.3.10, 7.3.11
    desk.lay(STICKER, CLASSIC)
    desk.ask("4a0200")
    assert [desk.ask(command) for command in ("4400", "5201", "4401", "4402")] == ["4500", "5300", "4527", "4500"]
    assert desk.chip.field_on
    assert desk.ask("5202") == "5300"
    assert not desk.chip.field_on


def test_a_poll_for_one_uid_wakes_a_halted_tag(desk):  # 7.3.5
    desk.lay(CLASSIC)
    desk.ask("4a0100")
    desk.ask("4400")
    assert CLASSIC in desk.ask("4a0100" + CLASSIC)


def test_bytes_take_their_time(desk):
    assert desk.send(VERSION, wait_us=700) == b""
    assert desk.send(b"", wait_us=1200) == ACK


def test_a_tag_that_is_not_halted_answers_only_the_second_try_of_the_next_poll(desk):
    desk.lay(STICKER)
    desk.ask("3205 000101")
    assert [STICKER in desk.ask("4a0100") for _ in range(2)] == [True, True]
    desk.ask("3205 000100")
    assert desk.ask("4a0100") == "4B00"


def test_a_halted_tag_is_silent_until_the_field_has_been_off(desk):
    desk.lay(STICKER)
    desk.ask("4a0100")
    desk.ask("4400")
    assert desk.ask("4a0100") == "4B00"
    desk.ask("3201 01")
    assert STICKER in desk.ask("4a0100")


def test_one_poll_holds_at_most_two_tags(desk):
    desk.lay(STICKER, CLASSIC, LONG)
    assert desk.ask("4a0200").startswith("4B02")
    assert desk.send(frame(bytes.fromhex("d44a0300"))) == ACK + ERROR


def test_by_default_a_poll_waits_for_a_tag_unless_the_host_cancels(desk):
    desk.ask("3205 ff01ff")
    assert desk.ask("4a0100") == ""
    desk.send(ACK)
    desk.pad.put(STICKER)
    assert desk.send(b"") + desk.send(b"") == b""
    desk.pad.take(STICKER)
    assert desk.ask("4a0100") == ""
    desk.pad.put(STICKER)
    assert bytes.fromhex(STICKER) in desk.send(b"") + desk.send(b"")


def test_a_damaged_frame_is_ignored_and_a_nack_repeats_the_response(desk):
    assert desk.send(bytes.fromhex("0000ff02fed4022b00")) == b""
    assert len(desk.chip.complaints) == 1
    assert desk.send(VERSION) == ACK + desk.send(NACK)


@pytest.mark.parametrize("uid", [STICKER, CLASSIC, LONG, "88776655"])
def test_nfcpys_driver_accepts_it(uid):
    with Pn532OnPty() as module:
        for _ in range(2):  # the second time finds the chip as nfcpy left it: asleep
            with nfc.ContactlessFrontend() as reader:
                reader.device = nfc.clf.pn532.init(nfc.clf.transport.TTY(module.path))
                assert reader.device.chipset_name == "PN532v1.6"
                assert reader.sense(nfc.clf.RemoteTarget("106A")) is None
                module.put(uid)
                for _ in range(2):
                    assert reader.sense(nfc.clf.RemoteTarget("106A")).sdd_res.hex().upper() == uid
                assert reader.sense(nfc.clf.RemoteTarget("106A", sel_req=bytes.fromhex(uid)))
                module.take(uid)
        assert not module.chip.complaints


@pytest.mark.parametrize("uids", [[], [STICKER], [STICKER, CLASSIC, LONG, "0416C6C2D73880"]], ids=len)
def test_libnfc_accepts_it_and_lists_every_tag(uids):
    with Pn532OnPty() as module:
        for uid in uids:
            module.put(uid)
        only_this = {"LIBNFC_AUTO_SCAN": "false", "LIBNFC_DEVICE": f"pn532_uart:{module.path}"}
        command = [need("nfc-list"), "-t", "1"]
        result = subprocess.run(command, env=os.environ | only_this, capture_output=True, text=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, "")
    assert "opened" in result.stdout
    listed = [line.replace(" ", "").upper() for line in re.findall(r"UID \(NFCID1\): (.*)", result.stdout)]
    assert sorted(listed) == sorted(uids)
    assert not module.chip.complaints
