"""What the plan says of itself, set against its sessions."""

import re
from collections.abc import Iterator

from engine.simulation.coaching.reading import Pace, Page
from engine.simulation.coaching.record import Ruling, ShownSeason, ShownWeek, ruling
from engine.training.dates import WEEK

_RIDES = re.compile(r"The week has (\d+) of \d+ rides")
_LIFTS = re.compile(r"Planned (\d+) of \d+ gym sessions")
_HOLDS = re.compile(r"It holds at")
_REPEATS = re.compile(r"It (repeats|returns to)")
_EASY = re.compile(
    r"Keep it conversational|An easy spin|Easy (volume|riding)|Kept (short and )?easy"
)
_SPARED = re.compile(r"It spares the legs|No heavy leg work")
_RACE_NEAR = re.compile(r"(around|before|after|near) (a|the) race")


def true_reasons(season: ShownSeason) -> Iterator[Ruling]:
    earlier: list[Page] = []
    for week in season.weeks:
        for note in week.notes:
            for is_true in _of_the_week(season, week, note):
                yield ruling("true_reasons", week.monday, is_true, note)
        for page in week.pages:
            for is_true in _of_a_session(page, earlier):
                reason = page.text.partition("\n\n")[0]
                yield ruling("true_reasons", page.day, is_true, f"{page.name}: {reason}")
            earlier.append(page)
        changed = (page for day in week.days for page in season.mornings.get(day, ()))
        earlier += [page for page in changed if page not in week.pages]


def _of_the_week(season: ShownSeason, week: ShownWeek, note: str) -> Iterator[bool]:
    if (said := _RIDES.search(note)) and not week.has_own_training:
        yield int(said[1]) == week.ride_days
    if said := _LIFTS.search(note):
        yield int(said[1]) == len(week.gym)
    if "Your own training" in note:
        yield week.has_own_training
    if "no intervals" in note or "no key rides" in note:
        yield not any(ride.is_hard for ride in week.rides)
    if _RACE_NEAR.search(note):
        yield bool(season.races_in(week.monday - WEEK, week.monday + 3 * WEEK))


def _of_a_session(page: Page, earlier: list[Page]) -> Iterator[bool]:
    if _SPARED.search(page.text):
        yield not page.has_heavy_legs
    if _EASY.search(page.text):
        yield not page.is_hard and page.minutes_from(Pace.TEMPO) < 20
    if _REPEATS.search(page.text):
        before = (one.mean_pct_from(Pace.TEMPO) for one in earlier if one.name == page.name)
        yield any(abs(page.mean_pct_from(Pace.TEMPO) - pct) <= 1 for pct in before)
    if _HOLDS.search(page.text):
        kind = _kind(page)
        alike = [one for one in earlier[-40:] if _kind(one) == kind]
        if alike and alike[-1].steps[0].by_heart_rate == page.steps[0].by_heart_rate:
            # A taper's or an eased ride is not what the next one holds to.
            least = min(one.mean_pct_from(Pace.TEMPO) for one in alike[-2:])
            yield page.mean_pct_from(Pace.TEMPO) >= least - 1


def _kind(page: Page) -> str:
    """The words that its name begins with."""
    return re.split(r" \d", page.name)[0]
