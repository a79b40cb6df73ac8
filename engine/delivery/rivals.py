"""Two installs on one calendar: each week stays with the one whose event was there first.

They cannot talk to each other, and the service has no lock. Both see the same event ids, so both
reach the same verdict, and each removes only what it made itself.
"""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterable, Iterator

from engine.delivery.events import Delivery, DeliveryState, SeenEvent, made_for
from engine.training.dates import day_label


def other_author(plan_id: str, athlete_id: str) -> str | None:
    """The athlete id under which a session was made, unless it is this one."""
    made = made_for(plan_id)
    return made.athlete_id if made and made.athlete_id != athlete_id else None


def latecomers(athlete_id: str, found: Iterable[SeenEvent]) -> set[str]:
    """The plan ids of others' events in weeks that were ours first."""
    ours: defaultdict[dt.date, list[int]] = defaultdict(list)
    theirs: defaultdict[dt.date, list[SeenEvent]] = defaultdict(list)
    for sighting in found:
        if not (sighting.sport and (made := made_for(sighting.plan_id))):
            continue
        if made.athlete_id == athlete_id:
            ours[made.monday].append(sighting.event_id)
        else:
            theirs[made.monday].append(sighting)
    return {
        sighting.plan_id
        for monday, rivals in theirs.items()
        if ours[monday] and min(ours[monday]) < min(rival.event_id for rival in rivals)
        for sighting in rivals
    }


def weeks_ceded(athlete_id: str, deliveries: Iterable[Delivery]) -> set[dt.date]:
    """The Mondays of the weeks in which we follow somebody else's events."""
    standing = (d for d in deliveries if d.on_calendar and not d.missing_since)
    made = filter(None, (made_for(delivery.id) for delivery in standing))
    return {one.monday for one in made if one.athlete_id != athlete_id}


def rival_warnings(
    athlete_id: str, deliveries: Iterable[Delivery], today: dt.date
) -> Iterator[str]:
    """One for each other id that has events on the calendar from today on."""
    events: defaultdict[tuple[str, bool], list[dt.date]] = defaultdict(list)
    for delivery in deliveries:
        came_late = delivery.state is DeliveryState.RIVAL
        other = other_author(delivery.id, athlete_id)
        stands = came_late or (delivery.on_calendar and not delivery.missing_since)
        if other and stands and delivery.date >= today:
            events[other, came_late].append(delivery.date)
    for (other, came_late), days in sorted(events.items()):
        outcome = (
            f"{athlete_id}'s were there first and stay; the other install takes its own back"
            if came_late
            else f"They stay, and nothing is planned for {athlete_id} in their weeks"
        )
        yield (
            f"From {day_label(min(days))} this calendar holds sessions that another install, or an "
            f"earlier id, made for {other}. {outcome}. One calendar takes one athlete: where "
            f"{other} is planned, run `microcycle withdraw --athlete {other} --apply` and stop its "
            "deliveries, or give each their own intervals.athlete_id."
        )
