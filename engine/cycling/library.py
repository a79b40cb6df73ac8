"""Rides that were asked for by hand, kept so that they can be ridden again."""

import datetime as dt
from collections.abc import Iterable

from engine.cycling.request import RideRequest
from engine.cycling.workout import Ride
from engine.values import Record, digest

RECENT = dt.timedelta(days=21)
_MOST_RECENT_RIDES = 10


class LibraryRide(Record):
    """`date` is when it was last asked for, and `serial` orders the rides of one day."""

    stored_as = "LibraryRide"
    ride: Ride
    serial: int = 0


def shelved(ride: Ride, day: dt.date, serial: int) -> LibraryRide:
    """The id comes from the steps, so a ride is kept once, without what is about one rider."""
    ride_id = digest(ride.zone, ride.mode, *ride.blocks)[:8]
    return LibraryRide(
        id=ride_id, date=day, ride=ride.but(notes=(), difficulty=None), serial=serial
    )


def oldest_first(entries: Iterable[LibraryRide]) -> list[LibraryRide]:
    return sorted(entries, key=lambda entry: (entry.date, entry.serial))


def to_avoid(rides: Iterable[Ride], request: RideRequest) -> tuple[Ride, ...]:
    """The last few rides of the kind asked for."""
    alike = [ride for ride in rides if (ride.zone, ride.mode) == (request.zone, request.mode)]
    return tuple(alike[-_MOST_RECENT_RIDES:])
