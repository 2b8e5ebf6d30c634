"""Listing, resetting and removing players. Each raises `Refusal`."""

from fantan_protocol.errors import Code, Refusal
from fantan_protocol.text import name_key
from fantan_server.sessions.accounts import new_token, token_hash
from fantan_server.storage.accounts import AccountStore, StoredAccount


def listing(store: AccountStore) -> str:
    return "\n".join(map(_line, store.everyone())) or "no players yet"


def reset(store: AccountStore, player: StoredAccount, passphrase_hash: bytes) -> None:
    """For a lost passphrase or a stolen device. Their results stay."""
    holder = store.with_protected_name(name_key(player.name))
    if holder and holder.id != player.id:
        why = f"the name {player.name} is protected by #{holder.id}: remove that player first"
        raise Refusal(Code.UNKNOWN_PLAYER, why)
    store.revoke_tokens(player.id, token_hash(new_token()))
    store.protect(player.id, name_key(player.name), passphrase_hash)


def remove(store: AccountStore, player: StoredAccount) -> None:
    store.revoke_tokens(player.id, token_hash(new_token()))
    store.remove(player.id)


def find(store: AccountStore, who: str) -> StoredAccount:
    everyone = store.everyone()
    found = [player for player in everyone if who.strip() == f"#{player.id}"] or [
        player for player in everyone if name_key(player.name) == name_key(who)
    ]
    if len(found) == 1:
        return found[0]
    numbers = ", ".join(f"#{player.id}" for player in found[:10])
    raise Refusal(
        Code.UNKNOWN_PLAYER,
        f"{len(found)} players are called {who}: give a number ({numbers}; see --list-players)"
        if found
        else f"there is no player {who!r}: see --list-players",
    )


def _line(player: StoredAccount) -> str:
    protected = "protected" if player.passphrase else ""
    return f"#{player.id:<6} {player.matches:>5} matches  {protected:9}  {player.name}"
