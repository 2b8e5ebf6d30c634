"""Tells the LAN where the server is, by mDNS."""

import ipaddress
import logging
from dataclasses import dataclass

import ifaddr
import trio

from fantan_protocol import PROTOCOL_VERSION, SERVICE_TYPE
from fantan_protocol.net.address import Address

log = logging.getLogger(__name__)

_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "tun", "utun")
# A DNS label has 63 bytes, and zeroconf adds a number to a name that is in use.
_NAME_BYTES = 55


@dataclass(frozen=True)
class Announcement:
    name: str
    address: Address
    needs_password: bool
    uses_tls: bool


def lan_addresses(bound_host: str) -> list[str]:
    """Where others can reach a server bound to this address, the likeliest first."""
    bound = ipaddress.ip_address(bound_host)
    if not bound.is_unspecified:
        return [] if bound.is_loopback else [bound_host]
    found = []
    for adapter in ifaddr.get_adapters():
        for entry in adapter.ips:
            address = ipaddress.ip_address(entry.ip if isinstance(entry.ip, str) else entry.ip[0])
            needs_scope = address.version == 6 and address.is_link_local
            if address.version == bound.version and not address.is_loopback and not needs_scope:
                unlikely = (
                    adapter.nice_name.startswith(_VIRTUAL_INTERFACES) or address.is_link_local
                )
                found.append((unlikely, str(address)))
    return [address for _, address in sorted(found, key=lambda pair: pair[0])]


async def announce(announcement: Announcement) -> None:
    """Until cancelled. Failing to is only logged: friends can still type the address."""
    addresses = lan_addresses(announcement.address.host)
    if not addresses:
        # zeroconf binds the wildcard address whatever it is told, so it must not even start.
        return
    from zeroconf import Error, ServiceInfo, Zeroconf

    name = announcement.name.replace(".", " ").encode()[:_NAME_BYTES].decode(errors="ignore")
    zeroconf = None
    try:
        info = ServiceInfo(
            SERVICE_TYPE,
            f"{name}.{SERVICE_TYPE}",
            port=announcement.address.port,
            parsed_addresses=addresses,
            server=f"fantan-{addresses[0].replace('.', '-').replace(':', '-')}.local.",
            properties={
                "protocol": str(PROTOCOL_VERSION),
                "password": str(int(announcement.needs_password)),
                "tls": str(int(announcement.uses_tls)),
            },
        )
        zeroconf = await trio.to_thread.run_sync(
            lambda: Zeroconf(interfaces=addresses, use_asyncio=False)
        )
        await trio.to_thread.run_sync(
            lambda: zeroconf.register_service(info, allow_name_change=True)
        )
        log.info("announced on the LAN as %r", info.name.removesuffix("." + SERVICE_TYPE))
        await trio.sleep_forever()
    except (OSError, RuntimeError, Error) as error:
        log.warning("cannot announce on the LAN (%r): friends must type the address", error)
    finally:
        if zeroconf:
            with trio.CancelScope(shield=True):
                await trio.to_thread.run_sync(zeroconf.close)
