import pytest
from hypothesis import given
from hypothesis import strategies as st

from teatable.scanner.wire import Scan, parse
from teatable.simulator.pico import VirtualPico
from teatable.workshop import pins
from teatable.workshop.flashing import share_out

ON_THE_HEADER = {*range(23), 26, 27, 28}


@given(st.sets(st.integers(0, 255) | st.just(0), min_size=1, max_size=8))
def test_every_wire_has_a_pin_of_its_own_on_the_header(pads):
    config = pins.config(pads)
    wires = {(key, 0): config[key] for key in ("buzzer", "light") if key in config}
    for entry in config["pads"]:
        wires |= {(key, entry["spi"]): entry[key] for key in ("sck", "mosi", "miso", "reset")}
        wires |= {(key, entry["pad"]): entry[key] for key in ("nss", "busy")}
    assert [entry["pad"] for entry in config["pads"]] == sorted(pads)
    assert len(set(wires.values())) == len(wires)
    assert set(wires.values()) <= ON_THE_HEADER
    assert ("buzzer" in config) == ("light" in config) == (0 in pads)


@pytest.mark.parametrize("pads", [[0], [0, 9], range(1, 9), range(8), [3, 200]])
def test_the_firmware_reads_a_tag_on_every_pad_of_a_plan(pads):
    tags = {pad: f"E0040150000000{pad:02X}" for pad in pads}
    with VirtualPico(pins.config(pads)) as pico:
        for pad, uid in tags.items():
            pico.pads[pad].put(uid)
        said = map(parse, pico.run(900).splitlines())
    assert {scan.pad: scan.uids[0] for scan in said if isinstance(scan, Scan)} == tags


@pytest.mark.parametrize(
    ("pads", "chip", "why"),
    [
        ([], "pn5180", "at least one pad"),
        (range(9), "pn5180", "pins for 8 pads, not 9"),
        ([1, 2, 1], "pn5180", "Pad 1 is named twice"),
        ([256], "pn5180", "no pad 256"),
        ([0, 1], "pn532", "only the counter"),
        ([0], "rc522", "no chip called 'rc522'"),
    ],
)
def test_refusals(pads, chip, why):
    with pytest.raises(pins.NoPlan, match=why):
        pins.config(pads, chip)


def test_the_counter_has_a_pico_to_itself_unless_a_pad_is_left_over():
    market = tuple(range(1, 9))
    assert share_out([0]) == [(0,)]
    assert share_out(range(9)) == [(0,), market]
    assert share_out(range(10)) == [(0, 9), market]
