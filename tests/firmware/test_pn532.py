from itertools import count
from random import Random

import pytest

from teatable.simulator.chips.faults import Fault
from teatable.simulator.chips.ntags import WAKE_US
from teatable.simulator.chips.pn532 import frame
from teatable.simulator.chips.pn532_commands import Make
from teatable.simulator.pico import CTRL_C, VirtualPico
from teatable.simulator.wiring import config_for
from tests.firmware.lines import CARD, lines, next_scan, ok, reasons, reports, run_until_field_on, scans
from tests.firmware.test_config import PN532
from tests.rigs.micropython_pico import MicroPythonPico

CONFIG = {"pads": [PN532]}
STICKER, OTHER = "046E51C2B33480", "046E51C2B33481"


@pytest.fixture
def pico():
    with VirtualPico(CONFIG) as pico:
        yield pico


def lay(pico, *uids):
    for uid in uids:
        pico.pads[0].put(uid)


def settled(pico, ms=600):
    """What is said once the scan under way has ended."""
    next_scan(pico)
    return reports(pico.run(ms))


def test_it_greets_as_a_pn532_and_finds_an_empty_pad_empty(pico):
    output = pico.run(300)
    assert lines(output, "hello")[0][-1] == "0:pn532"
    assert reports(output) == {ok()}
    assert not pico.chips[0].complaints


@pytest.mark.parametrize(
    "uids",
    [[STICKER], ["88776655"], ["04112233445566778899"], [STICKER, OTHER, "82ACB95D", "04112233445566778899"]],
    ids=["7 bytes", "4 bytes from the cascade tag", "10 bytes", "four together"],
)
def test_resting_tags_are_read_whole_in_every_scan(pico, uids):
    lay(pico, *uids)
    assert reports(pico.run(1000)) == {ok(*uids)}
    assert not pico.chips[0].complaints
    for uid in uids:
        pico.pads[0].take(uid)
    assert settled(pico) == {ok()}


def test_a_weak_tag_is_found_under_a_strong_one_and_an_icode_tag_is_not_heard(pico):
    lay(pico, STICKER, CARD)
    pico.pads[0].put(OTHER, strength=0.1)
    assert reports(pico.run(500)) == {ok(STICKER, OTHER)}


def test_a_phone_is_reported_with_its_random_ids_and_hides_nothing(pico):
    lay(pico, STICKER, "0824A937")
    found = scans(pico.run(1000))
    assert all(scan.status == "ok" and STICKER in scan.uids for scan in found)
    made_up = {uid for scan in found for uid in scan.uids - {STICKER}}
    assert len(made_up) == len(found) > 5
    assert all(len(uid) == 8 and uid.startswith("08") for uid in made_up)


def test_a_card_that_will_not_halt_is_listed_once_in_partial_scans(pico):
    pico.pads[0].put("82ACB95D", halts=False)
    output = pico.run(1000)
    assert reports(output) == {("partial", frozenset(["82ACB95D"]))}
    assert len(scans(output)) > 8


def test_a_heap_of_tags_gives_a_partial_scan(pico):
    lay(pico, *(f"04{number:012X}" for number in range(30)))
    assert {(status, len(uids)) for status, uids in reports(pico.run(1500))} == {("partial", 16)}


@pytest.mark.parametrize("rate", [0.5, 1])
def test_a_tag_that_fades_while_selected_is_never_called_absent(pico, rate):
    next_scan(pico)
    lay(pico, STICKER)
    pico.pads[0].dropout_rate = rate
    said = settled(pico, 5000)
    assert said
    assert ok() not in said


def test_no_poll_is_sent_into_a_field_that_the_chip_has_cut(pico, mocker):
    next_scan(pico)
    lay(pico, STICKER)
    pico.pads[0].dropout_rate = 1
    switched, polled = mocker.spy(pico.pads[0], "switch_field"), mocker.spy(pico.pads[0], "select")
    assert reports(pico.run(500)) == {("partial", frozenset())}
    lit_us = [call.args[1] for call in switched.call_args_list if call.args[0]]
    assert polled.called
    assert not any(0 <= call.args[0] - at_us < WAKE_US for call in polled.call_args_list for at_us in lit_us)


def test_a_chip_as_slow_as_the_manual_allows_is_woken_and_left_to_finish_its_set_up(pico, mocker):
    pico.chips[0].wake_us, pico.chips[0].ack_us = 2000, 15_000
    lay(pico, STICKER)
    sent = mocker.spy(pico.chips[0], "transmit")
    assert reports(pico.run(600)) == {ok(STICKER)}
    assert frame(b"\xd5\x15") in b"".join(sent.spy_return_list)


def test_a_command_that_was_damaged_on_its_way_is_sent_again(pico, mocker):
    lay(pico, STICKER)
    next_scan(pico)
    receive, commands = pico.chips[0].receive, count()

    def damage_every_seventh(data):
        receive(data[:-2] + bytes([data[-2] ^ 1, 0]) if data and next(commands) % 7 == 0 else data)

    mocker.patch.object(pico.chips[0], "receive", damage_every_seventh)
    assert reports(pico.run(1000)) == {ok(STICKER)}
    assert len(pico.chips[0].complaints) > 7


@pytest.mark.parametrize("make", [Make.MUTE_CLONE, Make.MUDDLED_CLONE])
def test_clones_read_as_well(pico, make):
    pico.chips[0].make = make
    lay(pico, STICKER, OTHER)
    assert reports(pico.run(500)) == {ok(STICKER, OTHER)}


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        (Fault.UNPLUGGED_ONES, "no-reply"),
        (Fault.BUSY_STUCK, "chip-stuck"),
        (Fault.ENDLESS_FRAME, "bad-uart"),
        (Fault.SHORT_FRAME, "bad-uart"),
        (Fault.UART_NOISE, "bad-uart"),
    ],
)
def test_a_fault_is_named_and_outlived(pico, fault, reason):
    lay(pico, STICKER)
    run_until_field_on(pico)
    pico.chips[0].fault = fault
    next_scan(pico)
    output = pico.run(3000)
    assert reports(output) == {("fault", frozenset())}
    assert reasons(output) == {(0, reason)}
    assert len(scans(output)) > 8
    pico.chips[0].fault = None
    assert settled(pico) == {ok(STICKER)}


def test_a_noisy_line_costs_few_scans_and_invents_no_tag(pico):
    lay(pico, STICKER, OTHER)
    pico.chips[0].fault, pico.chips[0].fault_rate = Fault.UART_NOISE, 0.05
    found = scans(pico.run(10_000))
    assert {(scan.status, scan.uids) for scan in found} <= {ok(STICKER, OTHER), ("fault", frozenset())}
    assert sum(scan.status == "fault" for scan in found) < len(found) / 10


@pytest.mark.parametrize("mishap", ["the chip loses power", "the Pico restarts", "a tag leaves"])
def test_a_mishap_at_any_moment_never_hides_a_resting_tag(pico, mishap):
    random = Random(1)
    lay(pico, STICKER)
    for _ in range(40):
        lay(pico, OTHER)
        output = pico.run(random.uniform(0, 80))
        if mishap == "the chip loses power":
            pico.chips[0].power_cycle()
        elif mishap == "the Pico restarts":
            pico.restart()
        else:
            pico.pads[0].take(OTHER)
        found = scans(output + pico.run(600))
        assert all(STICKER in scan.uids for scan in found if scan.status == "ok")
        assert found[-1].status == "ok"


def test_it_takes_turns_with_pn5180s():
    with VirtualPico({"pads": [PN532, *config_for([1, 2])["pads"]]}) as pico:
        lay(pico, STICKER)
        pico.pads[2].put(CARD)
        output = pico.run(1000)
        assert [reports(output, pad) for pad in range(3)] == [{ok(STICKER)}, {ok()}, {ok(CARD)}]
        assert pico.most_fields_on == 1


@pytest.mark.parametrize("kind", [VirtualPico, MicroPythonPico])
def test_tags_a_fault_a_clock_wrap_and_ctrl_c(kind):
    with kind(CONFIG, uptime_ms=2**30 - 200) as pico:
        lay(pico, STICKER, OTHER, "88776655")
        assert reports(pico.run(500)) == {ok(STICKER, OTHER, "88776655")}
        pico.chips[0].fault = Fault.SHORT_FRAME
        assert reasons(pico.run(300)) == {(0, "bad-uart")}
        pico.chips[0].fault = None
        assert settled(pico, 400) == {ok(STICKER, OTHER, "88776655")}
        run_until_field_on(pico)
        pico.send(CTRL_C)
        pico.run(50)
        assert not pico.running
        assert not pico.chips[0].field_on
