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
from engine.athlete.profile import Athlete, IntervalsAccount, Profile, Thresholds
from engine.athlete.vocabulary import Mode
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
from engine.simulation.cyclist import Cyclist
from engine.simulation.lifter import Lifter
from engine.simulation.memory import MemoryStore
from engine.simulation.personas import HABITS, Persona, as_lived_by
from engine.simulation.results import Breach, Season, SimulatedWeek
from engine.simulation.rider.body import Body
from engine.simulation.rider.responses import ResponseKind
from engine.simulation.service import GYM, SimulatedService
from engine.simulation.trainee import Trainee, race_tss
from engine.training.dates import DAY, WEEK, days_between, monday_of
from engine.training.session import Session, Sport
from engine.training.workout import Workout

_HISTORY = 6 * WEEK
_NIGHTLY_AT, _LOGGED_AT, _WEEKLY_AT = dt.time(4, 30), dt.time(17), dt.time(18)
_SHORTEST_SESSION_MINUTES = 30
_EFFORT_PER_LOAD = 0.0085
_TYPICAL = Thresholds(ftp=250, lthr=165, max_hr=185, resting_hr=50)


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
) -> Season:
    """The season from the week that holds `start`. The same arguments give the same season.

    The rider's `response` to training is drawn unless it is given. Their account's FTP starts
    `ftp_error` above the truth, as a share of it.

    Its context has no key, no variable and no folder of the user's, so it cannot reach theirs.
    """
    profile, start = as_lived_by(persona, profile), monday_of(start)
    thresholds = profile.thresholds.filled_from(_TYPICAL)
    ctl, rng, true_ftp = profile.starting_ctl or 0, Random(f"rider {seed}"), thresholds.ftp or 0
    response = response or rng.choice(tuple(ResponseKind))
    body = Body(rng, true_ftp, thresholds.lthr or 0, ctl * _EFFORT_PER_LOAD, response)
    on_record = thresholds.but(ftp=round(true_ftp * (1 + ftp_error)))
    service = SimulatedService(on_record, start - _HISTORY, ctl)
    has_meter = not profile.cycling or profile.cycling.mode is Mode.POWER
    cyclist = Cyclist(body, service, rng, has_meter=has_meter, has_watch=wears_a_watch)
    service.hides_activities = persona is Persona.STRAVA_ONLY
    # FTP and every second race are left to the service, so that both ways of giving them are used.
    described = profile.but(
        thresholds=thresholds.but(ftp=None),
        events=profile.events[::2],
        intervals=IntervalsAccount(),
    )
    for race in profile.events[1::2]:
        seconds = race.minutes and race.minutes * 60
        category = f"RACE_{race.priority}"
        service.add_event(race.date, category, type="Ride", name=race.name, moving_time=seconds)
    with TemporaryDirectory() as folder, closing(MemoryStore(Athlete(profile=described))) as store:
        context = Context(
            store=store,
            settings=settings or Settings(),
            environment=Environment(home=Path(folder), project=Path(folder)),
            now=dt.datetime.combine(start, dt.time(), dt.UTC),
            connect=lambda _: service,
        )
        return _Simulation(context, profile, persona, service, cyclist, start, seed).play(weeks)


class _Simulation:
    def __init__(
        self,
        context: Context,
        profile: Profile,
        persona: Persona,
        service: SimulatedService,
        cyclist: Cyclist,
        start: dt.date,
        seed: int,
    ) -> None:
        self.context, self.profile, self.persona = context, profile, persona
        self.service, self.start, self.id = service, start, profile.id
        self.cyclist = cyclist
        self.trainee = Trainee(profile, HABITS[persona], service, cyclist, start, seed)
        self.lifter = Lifter(load_catalogue(context), strength=Random(seed).uniform(0.7, 1.3))
        self.audit = Audit(
            profile, context.settings.planner, service, self.trainee.trained, self._is_heavy_legs
        )
        self.breaches: list[Breach] = []
        self.failures: list[str] = []

    def play(self, weeks: int) -> Season:
        self.trainee.ride_before_the_season(self.start - _HISTORY, self.profile.starting_ctl or 0)
        planned = [self._live_week(self.start + number * WEEK) for number in range(weeks)]
        last = self.start + weeks * WEEK - DAY
        with self._job(last + 3 * DAY, _NIGHTLY_AT) as context:
            reconcile_athlete(context, self.id)
        for day, rule in self.audit.forbidden_writes():
            self._note(day, [rule])
        curve, store = self.service.curve, self.context.store
        return Season(
            athlete_id=self.id,
            persona=self.persona,
            response=self.cyclist.body.kind,
            starting_ctl=round(curve(self.start - DAY).ctl, 1),
            weeks=tuple(self._as_it_went(week) for week in planned),
            days=tuple(
                results.SimulatedDay(date=day, ctl=curve(day).ctl, atl=curve(day).atl)
                for day in days_between(self.start, last)
            ),
            races=tuple(
                results.RaceDay(
                    form=round(curve(race.date - DAY).form, 1),
                    **race.model_dump(include={"date", "name", "priority"}),
                )
                for race in self.profile.events
                if self.start <= race.date <= last
            ),
            violations=tuple(self.breaches),
            duplicates=self.audit.duplicates(self.start, last),
            failures=tuple(self.failures),
            doses=results.dose_growth(store.find(Session, self.id, self.start, last)),
            lifts=results.lift_growth(store.find(Workout, self.id)),
        )

    def _live_week(self, monday: dt.date) -> SimulatedWeek:
        self.trainee.arrange_week(monday)
        with self._job(monday - DAY, _WEEKLY_AT) as context:
            self._deliver(context, prepare_week(context, self.id, monday).diff, monday)
        self._wake(monday)
        week = self._as_planned(monday)
        for day in days_between(monday, monday + 6 * DAY):
            if day > monday:
                self._wake(day)
            self._note(day, self.audit.morning(day))
            for event in self.trainee.train(day):
                self._log(event, day)
            self.trainee.go_to_bed(day)
        return week.but(true_ftp=round(self.cyclist.body.ftp), ftp=self.service.thresholds.ftp)

    def _wake(self, day: dt.date) -> None:
        self.trainee.wake(day)
        with self._job(day, _NIGHTLY_AT) as context:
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
        raced = sum(race_tss(race) for race in self.profile.events if race.date in days)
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
                {e.id for day, e, _ in self.service.overwritten if day in days and e.day in days}
            ),
        )

    def _note(self, day: dt.date, rules: list[str]) -> None:
        self.breaches += [Breach(date=day, rule=rule, found_by="simulation") for rule in rules]

    def _plan_of(self, event: Event) -> Session | None:
        return self.context.store.get(Session, self.id, plan_id_of(event.external_id) or "")

    def _is_heavy_legs(self, event: Event) -> bool:
        """The one thing that the calendar cannot show: what the generator calls heavy."""
        plan = self._plan_of(event) if event.type == GYM else None
        return bool(plan and plan.gym and plan.gym.heavy_legs)
