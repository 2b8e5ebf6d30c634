"""A person is a secret token; the name is only a label, kept distinct while in use."""

import secrets
from hashlib import sha256

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.messages.replies import Limits
from fantan_protocol.text import name_key
from fantan_server.names import distinct
from fantan_server.sessions.identities import Account
from fantan_server.sessions.rate_limits import Bucket
from fantan_server.storage.accounts import AccountStore, StoredAccount


def new_token() -> str:
    return secrets.token_urlsafe(24)


def token_hash(token: str) -> bytes:
    # A token is 192 random bits, so it needs neither a salt nor a slow hash.
    return sha256(token.encode()).digest()


class Accounts:
    """`active` has those who are connected or at a table. The store remembers the rest."""

    def __init__(self, store: AccountStore, limits: Limits) -> None:
        self._store = store
        self._limits = limits
        self._chats: dict[Account, Bucket] = {}
        self._name_keys: set[str] = set()
        self.active: dict[int, Account] = {}

    def register(self, name: str, token: str) -> Account:
        name = self._claim(name)
        account = Account(self._store.add(token_hash(token), name), name)
        self.active[account.id] = account
        return account

    def recognise(self, token: str) -> Account:
        """Raises `Refusal`."""
        stored = self._store.with_token(token_hash(token))
        if stored is None:
            raise Refusal(Code.BAD_TOKEN, "this server knows no such token: say hello without one")
        return self._activate(stored)

    def recall(self, player: int) -> Account:
        """Someone whom a saved table names."""
        stored = self._store.with_id(player)
        if stored is None:
            raise LookupError(f"the journal has no player {player}")
        return self._activate(stored)

    def spend_chat(self, account: Account, now: float) -> None:
        """Raises `Refusal` if they have said too much of late."""
        limits = self._limits
        fresh = Bucket("chat lines", limits.chats_per_minute / 60, limits.chat_burst)
        self._chats.setdefault(account, fresh).spend(now)

    def seen_as(self, account: Account, name: str) -> None:
        self._name_keys.discard(name_key(account.name))
        account.name = self._claim(name)
        self._store.seen(account.id, account.name)

    def release(self, account: Account) -> None:
        self._chats.pop(account, None)
        if self.active.pop(account.id, None):
            self._name_keys.discard(name_key(account.name))

    def _activate(self, stored: StoredAccount) -> Account:
        if stored.id not in self.active:
            self.active[stored.id] = Account(stored.id, self._claim(stored.name), stored.last_match)
        return self.active[stored.id]

    def _claim(self, name: str) -> str:
        name = distinct(name, self._name_keys, self._limits.name_length)
        self._name_keys.add(name_key(name))
        return name
