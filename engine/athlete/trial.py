"""A profile with a change that is only being tried."""

from engine.athlete.profile import Availability, Profile
from engine.athlete.reading import read_profile
from engine.errors import InputError
from engine.values import Value

_LISTS = ("events", "weekly", "away", "injuries")
_DAY_MINUTES = 24 * 60


def with_keys(profile: Profile, text: str, source: str) -> Profile:
    """`text` is a piece of a profile. Its lists are added to, and its other keys replace."""
    change = read_profile(text.encode(), source, profile.id)
    merged: dict[str, object] = {}
    for name in change.model_fields_set - {"id"}:
        old, new = getattr(profile, name), getattr(change, name)
        if name in _LISTS:
            merged[name] = (*old, *new)
        elif isinstance(new, dict):
            merged[name] = old | new
        elif not isinstance(new, Value):
            merged[name] = new
        elif stated := {key: getattr(new, key) for key in new.model_fields_set}:
            merged[name] = (old or new).but(**stated)
    if not merged:
        raise InputError(f'{source} changes nothing. Write it like "availability: {{sat: 4h}}".')
    return profile.but(**merged)


def with_more_hours(profile: Profile, hours: float) -> Profile:
    """Each week, or fewer if negative. The days that are ridden share them, by their length."""
    minutes = profile.availability.model_dump()
    rides = profile.cycling.rides_per_week if profile.cycling else 0
    days = sorted((day for day in minutes if minutes[day]), key=lambda day: -minutes[day])[:rides]
    total = sum(minutes[day] for day in days)
    if not days or total + 60 * hours <= 0:
        raise InputError(f"That leaves no riding: the week's rides have {total / 60:.3g} hours.")
    more = {day: 5 * round(12 * hours * minutes[day] / total) for day in days}
    more[days[0]] += round(60 * hours) - sum(more.values())
    longer = {day: min(max(minutes[day] + more[day], 0), _DAY_MINUTES) for day in days}
    return profile.but(availability=Availability(**minutes | longer))
