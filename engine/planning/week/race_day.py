"""The riding around a short race that is trained through. It is advised, and never scheduled."""

from engine.athlete.vocabulary import Priority
from engine.planning.summary import load_at
from engine.planning.week.lineup import Lineup
from engine.planning.week.options import easy_intensity

_WARM_UP_MINUTES = 30
_AFTER_MINUTES = range(90, 29, -15)


def riding_around_a_race(week: Lineup) -> list[str]:
    """For a week that is short of time: what binds, and how to use the rest of the race's day."""
    brief, diary = week.brief, week.diary
    lacking_tss = brief.target.tss - week.tss - diary.fixed_tss
    for day in diary.ahead:
        race = next(
            (one for one in day.fixed if one.race and one.race.priority is Priority.C), None
        )
        if race is None or day.caution or race.is_long(diary.situation.figures.hardness):
            continue
        free = day.stated.minutes - sum(one.minutes for one in day.fixed if not one.background)
        for minutes in _AFTER_MINUTES:
            tss = load_at(easy_intensity(brief, day.date), minutes)
            if minutes + _WARM_UP_MINUTES <= free and tss <= lacking_tss:
                return [
                    "The week is under its aim, as no ride is planned on a race day: that leaves "
                    f"{free:.0f} minutes of {day.label} free.",
                    f"Warm up for {_WARM_UP_MINUTES} minutes before {race.name}, and ride easily "
                    f"for {minutes} after it: that ride adds about {tss:.0f} TSS to the week.",
                ]
    return []
