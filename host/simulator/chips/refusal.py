"""How a chip's commands say no."""


class Refused(Exception):
    """A PN5180 then raises GENERAL_ERROR, and a PN532 sends its error frame."""


def require(condition: bool, otherwise: str) -> None:
    if not condition:
        raise Refused(otherwise)
