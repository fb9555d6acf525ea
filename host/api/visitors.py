"""The table's two tokens, and what a request that brings one may do.

A route calls `visitor_of(request)` and hands the result to its template. Text that a `Feed` shares between phones must
not hold the players' link, as spectators get the table view's text too.
"""

import base64
import hmac
import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from urllib.parse import quote

from starlette.requests import HTTPConnection

TOKEN_BYTES = 16
ACCESS = "/access"
RENEW = "/access/renew"
# All that a spectator may read, as shell patterns. Any other path, and every write, is refused.
FOR_SPECTATORS = (
    "/",
    "/page/live",
    "/page/chart",
    "/page/review",
    "/screen",
    "/screen/*",
    ACCESS,
    "/api/summary",
    "/api/events",
    "/api/docs",
    "/api/openapi.json",
)


class CannotRenewError(Exception):
    """The new token could not be stored. Its text says why."""


def new_token() -> str:
    return secrets.token_urlsafe(TOKEN_BYTES)


@dataclass(frozen=True)
class Tokens:
    players: str

    @property
    def spectators(self) -> str:
        """Follows from the players' token, so the two are stored and renewed as one. There is no way back."""
        digest = hmac.digest(self.players.encode(), b"spectators", "sha256")
        return base64.urlsafe_b64encode(digest[:TOKEN_BYTES]).decode().rstrip("=")


class Pairing:
    """`keep` stores a renewed token, or raises CannotRenewError. `address` gives `http://HOST:PORT` for phones."""

    def __init__(
        self, token: str, keep: Callable[[str], object] = lambda token: None, address: Callable[[], str] = str
    ) -> None:
        if not token.strip():
            raise ValueError("The token is empty, which would let anyone in.")
        self.tokens = Tokens(token)
        self.address = address
        self._keep = keep
        self._lock = threading.Lock()

    def renew(self) -> Tokens:
        with self._lock:
            tokens = Tokens(new_token())
            # First, or a restart could bring the old token back.
            self._keep(tokens.players)
            self.tokens = tokens
        return tokens


@dataclass(frozen=True)
class Visitor:
    view_only: bool
    # A player at the computer that runs the table.
    owner: bool
    _tokens: Tokens
    _address: Callable[[], str]

    @property
    def players_link(self) -> str | None:
        return None if self.view_only else link(self._address(), self._tokens.players)

    @property
    def spectators_link(self) -> str:
        return link(self._address(), self._tokens.spectators)


def visitor_of(request: HTTPConnection) -> Visitor:
    visitor: Visitor = request.scope["visitor"]
    return visitor


def link(address: str, token: str) -> str:
    return f"{address}/?token={quote(token)}"


def for_spectators(path: str) -> bool:
    return any(fnmatchcase(path, pattern) for pattern in FOR_SPECTATORS)
