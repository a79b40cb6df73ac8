"""How to pace and fuel an A or B race, said in its week."""

from collections.abc import Iterator

from engine.athlete.vocabulary import Aim, Level, Priority
from engine.cycling.fuelling import grams_an_hour
from engine.cycling.kinds import race_pace_pct
from engine.planning.diary import Diary
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.situation import Situation
from engine.planning.summary import by_length

_WARMED_UP_UNDER_MINUTES = 120
_FINISHERS_MARGIN_PCT, _BEGINNERS_MARGIN_PCT = 6, 13  # ours
_TAPERED_PCT = 2  # over the pace that it was rehearsed at
_BAND_PCT = 3
_STARTS = ("shelter in the bunch, and", "warm up for 25 minutes, start near the front, and")


def race_plans(diary: Diary) -> Iterator[str]:
    races = {one.race.name: one.race for day in diary.ahead for one in day.fixed if one.race}
    for race in races.values():
        event = event_of(diary.situation, race)
        if race.priority is not Priority.C and event.is_ridden:
            yield " ".join([f"For {race.name}:", _pacing(diary, event), _fuel(event)])


def steady_pct(situation: Situation, event: TargetEvent) -> int:
    """The percent of FTP to hold over the whole of it."""
    if event.minutes < _WARMED_UP_UNDER_MINUTES:
        pct = race_pace_pct(event.minutes) + _TAPERED_PCT
    else:
        pct = round(100 * by_length(event.minutes, situation.figures.hardness.race_if_by_minutes))
    if event.aim is Aim.COMPETE:
        return pct
    cycling = situation.profile.cycling
    is_new = cycling is not None and cycling.level is Level.BEGINNER
    return pct - (_BEGINNERS_MARGIN_PCT if is_new else _FINISHERS_MARGIN_PCT)


def _pacing(diary: Diary, event: TargetEvent) -> str:
    situation, is_short = diary.situation, event.minutes < _WARMED_UP_UNDER_MINUTES
    start = "warm up for 25 minutes, then" if is_short else "start gently, and"
    if event.demands.needs_power and event.aim is Aim.COMPETE:
        return f"{_STARTS[is_short]} save your hardest efforts for the moves that matter."
    pct, ftp = steady_pct(situation, event), situation.profile.thresholds.ftp
    least, most = pct - _BAND_PCT, pct + _BAND_PCT
    watts = f" ({least * ftp / 100:.0f} to {most * ftp / 100:.0f} W)" if ftp else ""
    return f"{start} hold about {least} to {most}% of FTP{watts}."


def _fuel(event: TargetEvent) -> str:
    if grams := grams_an_hour(60 * event.minutes, is_hard=event.aim is Aim.COMPETE):
        return f"Eat {grams[0]} to {grams[1]} g of carbohydrate an hour from the start."
    return "Eat a meal that you know three hours before."
