"""Constraints on how much a week holds. An estimated load is left a margin; a written one not."""

from engine.planning.season.outlook import race_week
from engine.planning.summary import KnownFrom
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.record import Phase
from engine.training.dates import WEEK
from engine.training.session import Role

_LEAST_TAPER_RIDES = 3  # a taper cuts volume and keeps frequency
_LEAST_EASY_WEEK_RIDES = 3


def ramp_limit(week: Lineup, new: Option) -> str | None:
    limit = week.diary.max_ramp
    if not new.is_ride or (new.is_spin and week.brief.empty.ramp > limit):
        return None
    margin = 0 if new.written else week.diary.situation.figures.sizes.ramp_margin_ctl
    if week.ramp_with(new) <= limit - margin:
        return None
    return f"CTL may rise by {limit:g} in the week, and no more"


def form_floor(week: Lineup, new: Option) -> str | None:
    """The load of their weekly sessions is an estimate too, so a new ride leaves it a margin."""
    has_weekly = any(one.source is KnownFrom.WEEKLY for one in week.diary.fixed)
    is_estimated = not new.written or (has_weekly and new.is_ride and not new.replaces)
    margin = is_estimated * week.diary.situation.settings.form_margin
    curve = week.form_with(new)
    for index in range(new.date.weekday(), 7):
        day = week.diary.days[index]
        for floor in (day.form_floor, day.form_floor + margin):
            if curve[index] <= floor and _is_our_doing(week, new, index, floor):
                return f"form must stay above {day.form_floor:g} on {day.label}"
    return None


def _is_our_doing(week: Lineup, new: Option, index: int, floor: float) -> bool:
    """A race takes the blame for all before it. Their own overload leaves room only for spins."""
    days = week.diary.days[: index + 1]
    first = max((n + 1 for n, day in enumerate(days) if day.has_race), default=0)
    since_race = [one for one in (*week.ours, new) if first <= one.date.weekday() <= index]
    if week.brief.empty.form[index] > floor:
        return bool(since_race)
    is_recent = index - new.date.weekday() < week.diary.situation.figures.legs.tiring_days
    return is_recent and not new.is_spin and any(one is new for one in since_race)


def ride_length(week: Lineup, new: Option) -> str | None:
    if not new.is_ride or new.minutes <= new.most_minutes:
        return None
    if new.role is Role.LONG or new.most_minutes >= week.brief.target.longest_other_minutes:
        return week.brief.target.why_no_longer
    if new.is_spin:
        return "a recovery ride is kept short"
    return "a longer ride would not suit its purpose"


def race_form(week: Lineup, new: Option) -> str | None:
    """The first taper week keeps its rides, and each keeps a share of its load."""
    brief, race = week.brief, week.brief.target.race
    if not (race and brief.race_day and new.date < brief.race_day) or _is_owed(week, new):
        return None
    freshness = week.freshness_with(new)
    if new.is_shortest:
        rides = sum(one.is_ride for one in week.ours)
        too_tired = freshness < -week.diary.situation.figures.sizes.too_tired_form
        is_early = race_week(race) > week.diary.monday or race.date - new.date > WEEK
        if not too_tired or rides < _LEAST_TAPER_RIDES - 1 or is_early:
            return None
    return f"more would leave you tired for {race.name}" if freshness < 0 else None


def week_load(week: Lineup, new: Option) -> str | None:
    brief, sizes = week.brief, week.diary.situation.figures.sizes
    if new.role is Role.OPENERS or _is_owed(week, new) or _taper_has_room(week, new):
        return None
    if new.is_shortest and not (brief.fixed_rides or week.tss):
        return None
    if _keeps_the_legs_turning(week, new):
        return None
    share = sizes.overfull_share if new.is_shortest else 1
    minutes = new.minutes + sum(one.minutes for one in week.ours if one.is_ride)
    is_spare = not (new.is_shortest or new.role is Role.LONG)
    if is_spare and minutes > (brief.target.most_minutes or minutes):
        return "an easier week has fewer hours too"
    if brief.ride_minutes is not None:
        is_full = minutes > brief.ride_minutes * share
        return "the week already has the hours that you asked for" if is_full else None
    if week.tss + new.tss - 2.5 * new.tss_per_minute <= brief.tss * share:
        return None
    if week.diary.fixed_tss >= brief.target.tss * sizes.on_target_share:
        what = "what is done or fixed" if week.diary.lived else "your own training"
        return (
            f"{what} already makes {week.diary.fixed_tss:.0f} TSS, of {brief.target.tss} aimed at"
        )
    if brief.tss < brief.target.tss - week.diary.fixed_tss - 1:
        return "days that are gone or lost are not made up"
    return f"the week has its load already, of about {round(brief.target.tss, -1)} TSS"


def _is_owed(week: Lineup, new: Option) -> bool:
    """Openers, a taper's least load, and a stored ride's minutes while the load stands."""
    brief = week.brief
    if not new.is_ride or (new.role is Role.OPENERS and (new.is_shortest or not brief.race_day)):
        return True
    if new.replaces and not brief.load_changed and new.minutes <= new.replaces.minutes:
        return True
    sizes = week.diary.situation.figures.sizes
    is_for_distance = new.role is Role.LONG and brief.target.long_minutes
    if is_for_distance and brief.target.least_tss and new.minutes <= sizes.least_taper_long_minutes:
        return True
    if brief.race_day and new.date < brief.race_day and brief.target.least_tss:
        rides = (*week.diary.fixed, *week.ours, new)
        minutes = sum(o.minutes for o in rides if o.is_ride and not (o.race or o.background))
        if minutes <= sizes.least_taper_minutes_per_ctl * week.diary.start.ctl:
            return True
    return brief.unraced_tss + week.tss + new.tss <= brief.target.least_tss


def _keeps_the_legs_turning(week: Lineup, new: Option) -> bool:
    """An easy week keeps a few days of riding, even when one big ride of theirs fills it."""
    brief = week.brief
    is_easy = not brief.target.block_week and brief.target.phase is not Phase.TAPER
    if not (new.is_shortest and new.is_spin and is_easy):
        return False
    days = {one.date for one in (*week.diary.fixed, *week.ours) if one.is_ride}
    return new.date not in days and len(days) < _LEAST_EASY_WEEK_RIDES


def _taper_has_room(week: Lineup, new: Option) -> bool:
    """Form far past its aim means that the taper is giving fitness away."""
    race, race_day = week.brief.target.race, week.brief.race_day
    if race is None or race_day is None or new.date >= race_day:
        return False
    is_fresh = week.freshness_with(new) > week.diary.situation.figures.sizes.too_fresh_form
    is_race_week = race_week(race) <= week.diary.monday
    return new.is_shortest or (is_fresh and is_race_week and race_day - new.date <= WEEK)
