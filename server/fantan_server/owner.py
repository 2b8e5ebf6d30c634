"""What the server's owner can do to its players, while the server is stopped."""

import secrets

from fantan_protocol.text import name_key
from fantan_server.sessions import passphrases
from fantan_server.sessions.accounts import new_token, token_hash
from fantan_server.storage.accounts import AccountStore, StoredAccount


class NoSuchPlayer(Exception):
    """The text names the cause and the remedy."""


def list_players(store: AccountStore) -> str:
    return "\n".join(map(_line, store.everyone())) or "no players yet"


def reset_player(store: AccountStore, who: str) -> str:
    """For a lost passphrase or a stolen device. Their results stay."""
    player = _find(store, who)
    holder = store.with_protected_name(name_key(player.name))
    if holder and holder.id != player.id:
        raise NoSuchPlayer(
            f"the name {player.name} is protected by #{holder.id}: remove that player first"
        )
    passphrase = "-".join(secrets.token_hex(2) for _ in range(3))
    store.revoke_tokens(player.id, token_hash(new_token()))
    store.protect(player.id, name_key(player.name), passphrases.hashed(passphrase))
    return (
        f"{player.name} is signed out everywhere, and can sign in with the passphrase {passphrase}"
    )


def remove_player(store: AccountStore, who: str) -> str:
    player = _find(store, who)
    store.revoke_tokens(player.id, token_hash(new_token()))
    store.remove(player.id)
    return f"{player.name} is removed, with their rating; the name is free again"


def _find(store: AccountStore, who: str) -> StoredAccount:
    everyone = store.everyone()
    found = [player for player in everyone if who.strip() == f"#{player.id}"] or [
        player for player in everyone if name_key(player.name) == name_key(who)
    ]
    if len(found) > 1:
        numbers = ", ".join(f"#{player.id}" for player in found[:10])
        raise NoSuchPlayer(
            f"{len(found)} players are called {who}: give a number ({numbers}; see --list-players)"
        )
    if not found:
        raise NoSuchPlayer(f"there is no player {who!r}: see --list-players")
    return found[0]


def _line(player: StoredAccount) -> str:
    protected = "protected" if player.passphrase else ""
    return f"#{player.id:<6} {player.matches:>5} matches  {protected:9}  {player.name}"
