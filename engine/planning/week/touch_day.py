"""Which of a week's easy rides holds its touch of high intensity."""

import datetime as dt

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Priority
from engine.cycling.kinds import RideKind
from engine.cycling.zones import Zone
from engine.planning.race_room import is_very_long
from engine.planning.season.outline import has_little_time
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.record import Phase
from engine.training.dates import DAY
from engine.training.session import Role

_DAYS_AFTER_A_RACE = (2, 4)  # and after a very long one. Ours.
_RESTED_FROM = 3  # Thursday, in an easy week


def ride_for_a_touch(week: Lineup) -> Option | None:
    """An easy ride on fresh legs, or else the long ride. A build can do without, on tired ones."""
    brief, figures = week.brief, week.diary.situation.figures
    plans = (*week.diary.situation.plans_in(week.diary.monday), *brief.stored)
    if brief.mending or any(
        plan.ride and plan.ride.kind is RideKind.TOUCH and plan.id not in brief.stale
        for plan in plans
    ):
        return None

    def after(race: Race) -> int:
        return _DAYS_AFTER_A_RACE[is_very_long(week.diary.situation, race)]

    def suits(one: Option) -> bool:
        day = week.diary.day(one.date)
        is_spared = (
            day.caution
            or day.stated.camps
            or any(
                -after(race) <= (race.date - one.date).days <= 2 - (race.priority is Priority.C)
                for race in day.stated.races
            )
        )
        is_open = one.zone is Zone.ENDURANCE and one.role is not Role.OPENERS and not one.written
        is_spared = is_spared or any(
            (other.role is Role.TEST and other.date > one.date)
            or (other.role is Role.LONG and other.hard)
            for other in (*week.on[one.date - DAY], *week.on[one.date + DAY])
        )
        return is_open and not is_spared and one.minutes >= figures.sizes.least_touch_minutes

    def tiredness(one: Option) -> tuple[tuple[bool, ...], dt.date]:
        eve = week.on[one.date - DAY]
        after_long = any(o.is_long(figures.hardness) and o.role is not Role.ENDURANCE for o in eve)
        is_between = all(
            any(o.hard or o.is_key for o in week.on[one.date + d]) for d in (-DAY, DAY)
        )
        is_sore = any(other.heavy_legs for other in eve)
        is_spent = after_long or is_between or is_sore
        is_spent |= any(other.is_long_with_work for other in week.on[one.date + DAY])
        is_unrested = not brief.target.block_week and one.date.weekday() < _RESTED_FROM
        lesser = one.role is Role.LONG, is_unrested, any(o.hard for o in eve)
        return (is_spent, after_long, is_sore, is_between, *lesser), one.date

    best = min(filter(suits, week.ours), key=tiredness, default=None)
    is_specific = brief.target.phase in (Phase.BUILD, Phase.PEAK)
    is_needed = not is_specific or has_little_time(week.diary.situation)
    return best if best and (is_needed or not tiredness(best)[0][0]) else None
