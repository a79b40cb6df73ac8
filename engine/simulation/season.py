"""Plays an athlete through a season with the real jobs, a store in memory and a moving clock."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from zoneinfo import ZoneInfo

from engine.app.context import Context
from engine.app.environment import Environment
from engine.app.settings import Settings
from engine.athlete.profile import Athlete, IntervalsAccount, Profile
from engine.delivery.diff import Diff
from engine.delivery.events import is_ours, plan_id_of
from engine.errors import MicrocycleError
from engine.intervals.wire import Event
from engine.jobs.calendar.deliver import apply_diff
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.logbook.catalogue import load_catalogue
from engine.jobs.logbook.outcomes import complete_with_deviations
from engine.jobs.week.plan import check_stored_week, stored_week
from engine.jobs.week.refresh import refresh_week
from engine.jobs.week.weekly import prepare_week
from engine.simulation import results
from engine.simulation.audit import Audit
from engine.simulation.coaching.reading import read_page
from engine.simulation.coaching.rules import judge
from engine.simulation.coaching.witness import Witness
from engine.simulation.life import Life
from engine.simulation.lifter import Lifter
from engine.simulation.memory import MemoryStore
from engine.simulation.personas import Persona, as_lived_by
from engine.simulation.results import Breach, Season, SimulatedWeek
from engine.simulation.rider.responses import ResponseKind
from engine.simulation.service import GYM
from engine.simulation.trainee import race_days, race_tss
from engine.training.dates import DAY, WEEK, days_between, monday_of
from engine.training.session import Session, Sport
from engine.training.workout import Workout

_NIGHTLY_AT, _LOGGED_AT, _WEEKLY_AT = dt.time(4, 30), dt.time(17), dt.time(18)
_SHORTEST_SESSION_MINUTES = 30


def simulate(
    profile: Profile,
    persona: Persona,
    start: dt.date,
    weeks: int,
    *,
    seed: int = 0,
    settings: Settings | None = None,
    response: ResponseKind | None = None,
    ftp_error: float = 0,
    wears_a_watch: bool = True,
    nightly: bool = True,
) -> Season:
    """The season from the week that holds `start`. The same arguments give the same season.

    The rider's `response` to training is drawn unless it is given. Their account's FTP starts
    `ftp_error` above the truth, as a share of it. Without `nightly` only the weekly job runs,
    which takes a third of the time and adapts nothing within a week. The rider then has no watch,
    since a ride that Sunday's readings eased would never be brought back.

    Its context has no key, no variable and no folder of the user's, so it cannot reach theirs.
    """
    profile, start = as_lived_by(persona, profile), monday_of(start)
    life = Life(
        profile,
        persona,
        start,
        seed,
        response=response,
        ftp_error=ftp_error,
        wears_a_watch=wears_a_watch and nightly,
    )
    thresholds, service = life.thresholds, life.service
    # FTP and every second race are left to the service, so that both ways of giving them are used.
    described = profile.but(
        thresholds=thresholds.but(ftp=None),
        events=profile.events[::2],
        intervals=IntervalsAccount(),
    )
    for race in profile.events[1::2]:
        seconds, days = race.minutes and race.minutes * 60, len(race_days(race))
        fields = {"type": "Ride", "name": race.name, "moving_time": seconds}
        service.add_event(race.date, f"RACE_{race.priority}", days, **fields)
    with TemporaryDirectory() as folder, closing(MemoryStore(Athlete(profile=described))) as store:
        context = Context(
            store=store,
            settings=settings or Settings(),
            environment=Environment(home=Path(folder), project=Path(folder)),
            now=dt.datetime.combine(start, dt.time(), dt.UTC),
            connect=lambda _: service,
        )
        return _Simulation(context, life, nightly=nightly).play(weeks)


class _Simulation:
    def __init__(self, context: Context, life: Life, *, nightly: bool) -> None:
        self.nightly = nightly
        self.context, self.life, self.start = context, life, life.start
        self.profile, self.id = life.profile, life.profile.id
        self.service, self.cyclist, self.trainee = life.service, life.cyclist, life.trainee
        self.catalogue = load_catalogue(context)
        self.lifter = Lifter(self.catalogue, strength=Random(life.seed).uniform(0.7, 1.3))
        self.audit = Audit(
            self.profile,
            context.settings.planner,
            self.service,
            self.trainee.trained,
            self._is_heavy_legs,
        )
        self.witness = Witness(self.audit, self.catalogue)
        self.race_watts: dict[dt.date, float] = {}
        self.breaches: list[Breach] = []
        self.failures: list[str] = []

    def play(self, weeks: int) -> Season:
        planned = [self._live_week(self.start + number * WEEK) for number in range(weeks)]
        last = self.start + weeks * WEEK - DAY
        with self._job(last + 3 * DAY, _NIGHTLY_AT) as context:
            reconcile_athlete(context, self.id)
        for day, rule in self.audit.forbidden_writes():
            self._note(day, [rule])
        curve, store = self.service.curve, self.context.store
        return Season(
            athlete_id=self.id,
            persona=self.life.persona,
            response=self.cyclist.body.kind,
            starting_ctl=round(curve(self.start - DAY).ctl, 1),
            weeks=tuple(self._as_it_went(week) for week in planned),
            days=tuple(map(self._day, days_between(self.start, last))),
            races=tuple(
                results.RaceDay(
                    form=round(curve(race.date - DAY).form, 1),
                    ctl=round(curve(race.date - DAY).ctl, 1),
                    watts=round(self.race_watts[race.date], 1),
                    **race.model_dump(include={"date", "name", "priority"}),
                )
                for race in self.profile.events
                if self.start <= race.date <= last
            ),
            violations=tuple(self.breaches),
            rulings=judge(self.witness.season()),
            duplicates=self.audit.duplicates(self.start, last),
            failures=tuple(self.failures),
            doses=results.dose_growth(store.find(Session, self.id, self.start, last)),
            lifts=results.lift_growth(store.find(Workout, self.id)),
        )

    def _live_week(self, monday: dt.date) -> SimulatedWeek:
        self.trainee.arrange_week(monday)
        with self._job(monday - DAY, _WEEKLY_AT) as context:
            self._deliver(context, prepare_week(context, self.id, monday).diff, monday)
        stored = stored_week(self.context, self.id, monday).week
        self.witness.see_eve(monday, *((stored.phase, stored.notes) if stored else ("", ())))
        self.trainee.read(monday, stored.notes if stored else ())
        self._wake(monday)
        week = self._as_planned(monday)
        for day in days_between(monday, monday + 6 * DAY):
            if day > monday:
                self._wake(day)
            self._note(day, self.audit.morning(day))
            self.witness.see_morning(day)
            for race in (race for race in self.profile.events if race.date == day):
                self.race_watts[day] = self.life.race_watts(race)
            for event in self.trainee.train(day):
                self._log(event, day)
            self.trainee.go_to_bed(day)
        return week.but(true_ftp=round(self.cyclist.body.ftp), ftp=self.service.thresholds.ftp)

    def _wake(self, day: dt.date) -> None:
        self.trainee.wake(day)
        with self._job(day, _NIGHTLY_AT) as context:
            if self.nightly:
                self._deliver(context, refresh_week(context, self.id).diff, day)

    def _deliver(self, context: Context, diff: Diff, day: dt.date) -> None:
        if not diff.writes:
            return
        receipt = apply_diff(context, self.id, diff.id)
        self.failures += [f"{self.service.today}: {problem}" for problem in receipt.problems]
        self.breaches += [
            Breach(date=day, rule=violation.rule, found_by="planner", detail=violation.message)
            for violation in check_stored_week(context, self.id, day)
        ]

    def _log(self, event: Event, day: dt.date) -> None:
        plan = self._plan_of(event)
        if plan and plan.gym:
            with self._job(day, _LOGGED_AT) as context:
                lifts = self.lifter.lift(plan.gym)
                complete_with_deviations(context, self.id, plan.id, lifts, day=day)

    @contextmanager
    def _job(self, day: dt.date, time: dt.time) -> Iterator[Context]:
        """A job that fails is recorded, and life goes on, as it would under the scheduler."""
        zone = ZoneInfo(self.profile.timezone or self.context.settings.timezone)
        self.service.today = day
        try:
            yield replace(self.context, now=dt.datetime.combine(day, time, zone))
        except MicrocycleError as error:
            self.failures.append(f"{day}: {error}")

    def _as_planned(self, monday: dt.date) -> SimulatedWeek:
        days = days_between(monday, monday + 6 * DAY)
        sessions = [e for e in self.service.events(monday, days[-1]) if e.category == "WORKOUT"]
        rides = [event for event in sessions if event.type != GYM]
        view = stored_week(self.context, self.id, monday)
        self._note(monday, self.audit.week_ahead(monday))
        ours = sum(event.icu_training_load or 0 for event in rides if is_ours(event.external_id))
        # An FTP test can move each ride's load by one, through rounding.
        if abs(view.ride_tss - ours) > len(rides):
            self._note(monday, ["week_total"])
        had_time = any(self.audit.minutes_on(day) >= _SHORTEST_SESSION_MINUTES for day in days)
        raced = sum(
            race_tss(race) for race in self.profile.events for day in race_days(race) if day in days
        )
        weekly = (one for one in view.fixed if one.source == "weekly" and one.sport != "strength")
        theirs = raced + sum(one.tss for one in weekly)
        facts = {"phase", "loading", "target_tss", "limited_by"}
        return SimulatedWeek(
            monday=monday,
            planned_tss=round(sum(event.icu_training_load or 0 for event in rides)) + theirs,
            unplanned=view.week is None or (had_time and not sessions),
            **(view.week.model_dump(include=facts) if view.week else {}),
        )

    def _as_it_went(self, week: SimulatedWeek) -> SimulatedWeek:
        days = days_between(week.monday, week.monday + 6 * DAY)
        done = self.service.done(days[0], days[-1])
        plans = self.context.store.find(Session, self.id, days[0], days[-1])
        return week.but(
            done_tss=round(sum(one.icu_training_load or 0 for one in done if one.type != GYM)),
            done_hours=round(sum(one.moving_time or 0 for one in done) / 3600, 1),
            ctl=round(self.service.curve(days[-1]).ctl, 1),
            lowest_form=round(min(self.service.curve(day).form for day in days), 1),
            key_rides=tuple(results.key_rides(plans)),
            hard_rides=sum(self.cyclist.hard_rides[day] for day in days),
            hard_rides_failed=sum(self.cyclist.hard_rides_failed[day] for day in days),
            lifts=sum(plan.sport is Sport.STRENGTH and plan.status.is_done for plan in plans),
            outcomes=dict(Counter(plan.status.value for plan in plans)),
            changed_sessions=len(
                {
                    event.id
                    for day, event, _ in self.service.overwritten
                    if day in days and event.day in days and event.category == "WORKOUT"
                }
            ),
        )

    def _day(self, day: dt.date) -> results.SimulatedDay:
        done, (ctl, atl) = self.service.done(day, day), self.service.curve(day)
        ours = {e.name for e in self.trainee.trained.get(day, ()) if is_ours(e.external_id)}
        gym = [one for one in done if one.type == GYM]
        rides = [one for one in done if one.type != GYM and one.name in ours]
        return results.SimulatedDay(
            date=day,
            ctl=ctl,
            atl=atl,
            free_minutes=self.audit.minutes_on(day),
            ride_minutes=round(sum(one.moving_time or 0 for one in rides) / 60),
            around_a_race=self.trainee.around_races.get(day, (0, 0)),
            left_out=tuple(sorted(self.trainee.left_out[day])),
            gym_minutes=round(sum(one.moving_time or 0 for one in gym) / 60),
            gym_tss=sum(one.icu_training_load or 0 for one in gym),
            own_tss=sum(one.icu_training_load or 0 for one in done if one not in (*gym, *rides)),
        )

    def _note(self, day: dt.date, rules: list[str]) -> None:
        self.breaches += [Breach(date=day, rule=rule, found_by="simulation") for rule in rules]

    def _plan_of(self, event: Event) -> Session | None:
        return self.context.store.get(Session, self.id, plan_id_of(event.external_id) or "")

    def _is_heavy_legs(self, event: Event) -> bool:
        return event.type == GYM and read_page(event, self.catalogue).has_heavy_legs
