"""The firmware's self-test runs on broken chip models and wrong wires, and the doctor names the cause."""

import json
import shutil

import pytest

from teatable.simulator.chips.faults import Fault
from teatable.simulator.chips.pn532_commands import Make
from teatable.simulator.pico import VirtualPico
from teatable.workshop import pins
from teatable.workshop.board import FIRMWARE
from teatable.workshop.findings import Grade
from teatable.workshop.wires import ChipTest, judge, read_tests


@pytest.fixture
def wired(tmp_path):
    shutil.copy(FIRMWARE / "teapad" / "selftest.py", tmp_path / "main.py")
    return lambda *plan: VirtualPico(pins.config(*plan), firmware=tmp_path)


def problems(pico):
    with pico:
        tests = read_tests(pico.run(10_000).decode())
        assert not pico.running
    assert [test.pad for test in tests] == list(pico.pads)
    findings = {test.pad: judge(test, tests) for test in tests}
    return {pad: finding.text for pad, finding in findings.items() if finding.grade is not Grade.OK}


def test_a_sound_market_passes_by_the_data_sheet_with_one_field_at_a_time(wired):
    pico = wired(range(1, 9))
    assert problems(pico) == {}
    assert pico.most_fields_on == 1
    assert pico.wires.contentions == 0
    assert not any(chip.complaints or chip.field_on for chip in pico.chips.values())


@pytest.mark.parametrize(
    ("fault", "sign", "suspect"),
    [
        (Fault.UNPLUGGED_ONES, "all ones", "3.3 V supply and ground, then NSS (GP22)"),
        (Fault.UNPLUGGED_ZEROS, "all zeros", "3.3 V supply and ground, then NSS (GP22)"),
        (Fault.BUSY_STUCK, "BUSY stays high", "BUSY (GP26)"),
        (Fault.NO_5V, "field does not come on", "5 V supply"),
        (Fault.OVERHEATED, "too hot", "metal"),
        (Fault.OTHER_FIELD, "another NFC field", "phones"),
    ],
)
def test_a_fault_is_named_on_its_own_pad_alone(wired, fault, sign, suspect):
    pico = wired([1, 2, 3])
    pico.chips[2].fault = fault
    [(pad, text)] = problems(pico).items()
    assert pad == 2
    assert sign in text
    assert suspect in text


def test_a_module_that_holds_miso_is_a_fault_of_its_bus(wired):
    pico = wired([1, 2, 3, 4])
    pico.chips[2].fault = Fault.MISO_HELD_LOW
    found = problems(pico)
    assert list(found) == [1, 2]
    assert all("like every pad on its bus. Check MISO (GP16)" in text for text in found.values())


@pytest.mark.parametrize(
    ("wire", "said"),
    [
        ("busy", "BUSY never rises. Check BUSY (GP7)"),
        ("reset", "ignores a reset. Check RST (GP7)"),
        ("nss", "NSS (GP7)"),
    ],
)
def test_a_wire_on_the_wrong_pin(wired, wire, said):
    pico = wired([0])
    config = pins.config([0])
    config["pads"][0][wire] = 7
    pico.files["config.json"] = json.dumps(config).encode()
    pico.wires.drive(17, True)  # as if the loose NSS floated high
    assert said in problems(pico)[0]
    assert not pico.chips[0].field_on


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda byte: 0xFF, "all ones, though BUSY moves, so the chip has power. Check MISO (GP16)"),
        (lambda byte: byte & 0xFE, "15 of 20 values read back wrong"),
    ],
)
def test_a_bad_miso_wire(wired, mocker, spoil, said):
    pico = wired([0])
    transfer = pico.wires.transfer
    mocker.patch.object(pico.wires, "transfer", lambda bus, mosi: bytes(map(spoil, transfer(bus, mosi))))
    assert said in problems(pico)[0]


@pytest.mark.parametrize("make", Make)
def test_a_sound_pn532_or_clone_that_wakes_as_slowly_as_the_manual_allows(wired, make):
    pico = wired([0], "pn532")
    pico.chips[0].make, pico.chips[0].wake_us = make, 2000
    assert problems(pico) == {}


def test_a_silent_pn532(wired):
    pico = wired([0], "pn532")
    pico.chips[0].fault = Fault.UNPLUGGED_ONES
    assert "silent. Check that its switches are set to HSU (UART), that the Pico's TX (GP4)" in problems(pico)[0]


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("0000ff00ff00 0000ff06fad50332010607e800", "PN532 1.6 answers"),
        ("0000ff00ff00 0000ff02fed5032800", "clone"),
        ("0000ff00ff00 0000ff06fad50332010707e800", "garbled"),
        ("0000ff00ff00 0000ff06fad503320106", "garbled"),
        ("55550000ff02fed4022a00", "joined"),
        ("80f87e", "garbled"),
    ],
)
def test_other_answers_of_a_pn532(answer, said):
    test = ChipTest(pins.config([0], "pn532")["pads"][0], {"answer": answer})
    assert said in judge(test, [test]).text
