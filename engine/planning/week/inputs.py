"""What a week was planned from, and what a change in that asks of the next search.

Each digest is of a whole value that the planner or an engine is given, so a field that is added to
one is watched without being listed here.
"""

import datetime as dt
from dataclasses import dataclass, replace
from functools import cached_property

from engine.athlete.profile import Thresholds
from engine.athlete.vocabulary import Mode
from engine.cycling.zones import Zone
from engine.planning import lifts, rides
from engine.planning.diary import Diary
from engine.planning.doses import dose_for
from engine.planning.season.target import WeekTarget
from engine.planning.week.lineup import Brief
from engine.planning.week.record import Inputs, Week
from engine.training.dates import DAY, WEEK
from engine.training.session import Role, Session
from engine.values import Value, digest

_LIFTS_WATCHED = 7
_WATCHED_BY_DAY = {"thresholds", "availability_overrides", "weekly", "away", "injuries", "events"}
_NO_WISH = {"id", "timezone", "birth_year", "age", "weight_kg", "intervals"}
_FIRST_RELEASE_FIELDS = {
    "cycling",
    "strength",
    "units",
    "two_a_day",
    "availability",
    "starting_ctl",
}


def inputs_of(diary: Diary, target: WeekTarget) -> Inputs:
    situation, monday = diary.situation, diary.monday
    doses = [dose_for(situation, zone, monday) for zone in Zone]
    doses += [dose_for(situation, w.zone, monday, kind=w.kind) for w in target.key_rides if w.kind]
    logged = [day for day in situation.lifting if day.blocks][-_LIFTS_WATCHED:]
    sets = [one for day in logged for block in day.blocks for one in block.sets]
    nearby = [e for e in situation.entries if e.last_day >= monday - WEEK]
    nearby = [e for e in nearby if e.date < monday + 2 * WEEK or e.priority]
    expected = [one for day in diary.days for one in day.stated.expected]
    # Its figures follow the athlete's fitness, and are compared with room for drift.
    aim = replace(target, why=(), tss=0, least_tss=0, longest_minutes=0, race_form=None, race=None)
    aim = replace(aim, event=None, long_minutes=0, touch=None)
    unwatched = _WATCHED_BY_DAY | _NO_WISH
    wishes = situation.profile.model_dump_json(exclude=unwatched, exclude_defaults=True)
    coached = (*situation.coach_rides, *situation.method_problems)
    return Inputs(
        setup=digest(*map(_stated, (situation.profile, situation.settings, *nearby)), *coached),
        minutes=tuple(0 if day.stated.blocked else day.stated.minutes for day in diary.days),
        own_tss=round(sum(one.tss for one in expected)),
        ctl=round(diary.start.ctl, 2),
        atl=round(diary.start.atl, 2),
        ftp=situation.profile.thresholds.ftp,
        doses=digest(*(part for d in doses for part in (d.move * d.steps, d.last and d.last.name))),
        lifts=digest([(one.exercise_id, one.reps, one.weight_kg, one.rpe) for one in sets]),
        aim=digest(aim, wishes),
        days=tuple(digest(day.stated) for day in diary.days),
        rides=tuple(_ride_digest(diary, target, day.date) for day in diary.days),
        gym=tuple(_gym_digest(diary, target, day.date) for day in diary.days),
        missed=sum(not one.background for day in diary.days for one in day.missed),
    )


def brief_for(
    diary: Diary, target: WeekTarget, week: Week, now: Inputs, *, catch_up: bool
) -> tuple[Brief, str | None]:
    """The search that brings a stored week up to date, and its cause unless that is only mending.

    The season has its say when something stated changed, when a session of the athlete's own was
    missed, or when the week may still `catch_up` with their history.
    """
    then = week.inputs if week.inputs.days else _as_first_released(diary, target, week.inputs, now)
    since = _Since(diary, week, target, then, now, news=catch_up and diary.situation.has_news)
    if not (since.restated or since.news or now.missed != then.missed):
        effort = lifts.effort_in(week.phase)
        target = replace(target, phase=week.phase, block=week.block, effort=effort)
        now = now.but(aim=then.aim, rides=then.rides, gym=then.gym)
        since = replace(since, target=target, now=now)
    cause = since.cause()
    load_changed = since.drifted or (since.restated and since.load_moved)
    roomier = {diary.days[n].date for n in since.ahead if now.minutes[n] > then.minutes[n]}
    brief = Brief(
        diary=diary,
        target=target,
        stored=tuple(diary.situation.changeable_in(diary.monday)),
        stale=since.stale,
        resize=frozenset(day.date for day in diary.days if load_changed or day.date in roomier),
        load_changed=load_changed,
        aim_changed=now.aim != then.aim,
        mending=cause is None,
        restated=since.restated or cause is not None,
    )
    return brief, cause


@dataclass(frozen=True)
class _Since:
    """What has changed since a week was planned."""

    diary: Diary
    week: Week
    target: WeekTarget
    then: Inputs
    now: Inputs
    news: bool
    """Whether the athlete's history may change it."""

    @property
    def ahead(self) -> range:
        return range(len(self.diary.lived), 7)

    @property
    def days_changed(self) -> bool:
        return any(self.now.days[n] != self.then.days[n] for n in self.ahead)

    @property
    def restated(self) -> bool:
        return self.now.setup != self.then.setup or self.days_changed

    @property
    def drifted(self) -> bool:
        now, then, drift = self.now, self.then, self.diary.situation.figures.drift
        is_off = abs(now.ctl - then.ctl) > drift.ctl or abs(now.atl - then.atl) > drift.atl
        return self.news and is_off

    @property
    def load_moved(self) -> bool:
        """Whether the load that is left for our rides did."""
        then, now = self.week.target_tss - self.then.own_tss, self.target.tss - self.now.own_tss
        share = self.diary.situation.figures.drift.load_share
        return abs(now - then) > share * max(self.week.target_tss, 1)

    @property
    def new_ftp(self) -> bool:
        """Targets are shares of FTP, so a begun week follows a new one as it stands."""
        return self.now.ftp != self.then.ftp and self.diary.situation.today < self.week.date

    @property
    def new_doses(self) -> bool:
        return self.news and self.now.doses != self.then.doses

    @cached_property
    def stale(self) -> frozenset[str]:
        stored = self.diary.situation.changeable_in(self.diary.monday)
        return frozenset(plan.id for plan in stored if self._is_stale(plan))

    def cause(self) -> str | None:
        now, then, start, phase = self.now, self.then, self.diary.start, self.target.phase
        matters = self.stale or self.load_moved or self.days_changed or now.aim != then.aim
        new_time = [self.diary.days[n] for n in self.ahead if now.minutes[n] != then.minutes[n]]
        is_taken_or_freed = self.days_changed and all(
            (day.stated.blocked and day.stated.expected)
            or (now.own_tss < then.own_tss and not then.minutes[day.date.weekday()])
            for day in new_time
        )
        off_plan = (
            f"You start the week at CTL {start.ctl:.0f} and form {start.form:+.0f}, off plan."
        )
        causes = {
            "Your FTP changed.": self.new_ftp,
            "The time you have this week changed.": new_time and not is_taken_or_freed,
            "Your own sessions this week changed.": self.restated and now.own_tss != then.own_tss,
            "Your profile, your calendar or the settings changed.": self.restated and matters,
            "A session of your own did not happen as expected.": now.missed > then.missed,
            "A session of your own was recorded after all.": now.missed < then.missed,
            f"What you did makes this a {phase} week.": phase is not self.week.phase,
            "Your last key rides call for a different dose.": self.new_doses,
            off_plan: self.drifted,
            "What you did changes this week's place in its block.": now.aim != then.aim,
            "You logged lifting since the week was planned.": self.stale,
        }
        return next((cause for cause, holds in causes.items() if holds), None)

    def _is_stale(self, plan: Session) -> bool:
        now, then, n = self.now, self.then, plan.date.weekday()
        if plan.gym:
            return now.gym[n] != then.gym[n] or (self.news and now.lifts != then.lifts)
        is_redosed = self.new_doses and plan.role is Role.KEY
        return now.rides[n] != then.rides[n] or self.new_ftp or is_redosed


def _stated(value: Value) -> str:
    """Without defaults, so that a release that adds a field reviews nobody's week."""
    return value.model_dump_json(exclude_defaults=True)


def _ride_digest(diary: Diary, target: WeekTarget, date: dt.date) -> str:
    request = rides.ride_request(diary.situation, date, Zone.NEUROMUSCULAR, 0)
    lthr = request.thresholds.lthr if request.mode is Mode.HR else None
    request = request.but(recent=(), thresholds=Thresholds(lthr=lthr))
    kinds = [one for one in (*target.key_rides, target.long_work) if one and one.kind]
    theirs = (*diary.situation.coach_rides, _stated(diary.situation.method))
    return digest(_stated(request), target.phase, diary.day(date).is_camp, *kinds, *theirs)


def _gym_digest(diary: Diary, target: WeekTarget, date: dt.date) -> str:
    request = lifts.gym_request(diary.situation, date, None, 0, target.block, target.effort)
    request = request.but(history=(), injuries=frozenset(), rides_first=False)
    injuries = sorted(diary.situation.injured_areas(date))
    return digest(_stated(request), injuries, target.effort)


def _as_first_released(diary: Diary, target: WeekTarget, then: Inputs, now: Inputs) -> Inputs:
    """The first release kept one digest, of some fields. While it holds, nothing has changed."""
    situation, monday = diary.situation, diary.monday
    profile = situation.profile
    by_heart_rate = profile.cycling and profile.cycling.mode is Mode.HR
    nearby = [race for race in situation.races if monday - WEEK <= race.date <= monday + 14 * DAY]
    setup = digest(
        profile.model_dump_json(include=_FIRST_RELEASE_FIELDS, exclude_defaults=True),
        _stated(situation.settings),
        *(by_heart_rate and profile.thresholds.lthr, target.race and target.race.date),
        *((race.date, race.priority.value) for race in nearby),
        *(sorted(profile.injured_areas(day.date)) for day in diary.days),
    )
    if setup != then.setup or profile.weekly or profile.away:
        return then.but(days=("",) * 7, rides=("",) * 7, gym=("",) * 7)
    # It also gave the whole day to a commute, which is no change in the athlete's time.
    has_own = {entry.date for entry in situation.own_workouts}
    minutes = tuple(
        new if day.date in has_own and not old else old
        for day, old, new in zip(diary.days, then.minutes, now.minutes, strict=True)
    )
    days = (
        d if old == new else "" for d, old, new in zip(now.days, minutes, now.minutes, strict=True)
    )
    history = then.model_dump(include={"ctl", "atl", "ftp", "doses", "lifts"})
    return now.but(**history, minutes=minutes, days=tuple(days))
