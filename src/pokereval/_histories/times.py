"""Time zones by the names that histories give them."""

from datetime import datetime, timezone, tzinfo
from functools import lru_cache
from zoneinfo import ZoneInfo

from pokereval._base.errors import HistoryError, quoted

# Those that mean several zones, such as CST and IST, are left out. The signs of Etc/GMT are the reverse of the usual.
_ABBREVIATIONS = {
    "ET": "America/New_York", "EST": "Etc/GMT+5", "EDT": "Etc/GMT+4",
    "CT": "America/Chicago", "CDT": "Etc/GMT+5",
    "MT": "America/Denver", "MST": "Etc/GMT+7", "MDT": "Etc/GMT+6",
    "PT": "America/Los_Angeles", "PST": "Etc/GMT+8", "PDT": "Etc/GMT+7",
    "WET": "Europe/Lisbon", "WEST": "Etc/GMT-1",
    "CET": "Europe/Paris", "CEST": "Etc/GMT-2",
    "EET": "Europe/Athens", "EEST": "Etc/GMT-3",
    "AET": "Australia/Sydney", "AEST": "Etc/GMT-10", "AEDT": "Etc/GMT-11",
    "BRT": "America/Sao_Paulo", "MSK": "Europe/Moscow", "HKT": "Asia/Hong_Kong", "SGT": "Asia/Singapore",
    "JST": "Asia/Tokyo", "AWST": "Australia/Perth", "NZT": "Pacific/Auckland",
}  # fmt: skip


@lru_cache(256)
def zone_named(name: str) -> tzinfo | None:
    """Find a zone by its abbreviation or its name in the IANA database; None if there is no such zone."""
    try:
        return ZoneInfo(_ABBREVIATIONS.get(name, name))
    except (LookupError, ValueError, OSError, TypeError):
        return None


def read_zone(zone: str | tzinfo | None) -> tzinfo:
    """Read the argument that gives the zone of times which name none."""
    if zone is None or isinstance(zone, tzinfo):
        return zone or timezone.utc
    if not isinstance(zone, str):
        raise TypeError(f"zone must be a name such as 'Europe/Rome' or a tzinfo, not {quoted(zone)}")
    if not (found := zone_named(zone)):
        raise HistoryError(f"{quoted(zone)} is not a time zone: give a name such as Europe/Rome or America/New_York")
    return found


def in_utc(time: datetime, zone: tzinfo = timezone.utc) -> datetime:
    """Convert a time, which if it is naive is in `zone`."""
    try:
        return (time if time.tzinfo else time.replace(tzinfo=zone)).astimezone(timezone.utc)
    except (ValueError, OverflowError) as error:
        raise HistoryError(f"the time cannot be read: {error}") from None
