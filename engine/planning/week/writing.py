"""Turns placed options into sessions. What the engines build is put to the constraints again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.cycling.composer.compose import refit
from engine.cycling.composer.dose import work_seconds
from engine.cycling.load import ride_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.errors import InputError
from engine.planning import lifts, rides
from engine.planning.doses import Move, NextDose
from engine.planning.week import reasons
from engine.planning.week.constraints import Force, objection
from engine.planning.week.lineup import Brief, Lineup, Option
from engine.planning.week.needs import first_turn
from engine.planning.week.options import dose_minutes, written_option
from engine.planning.week.record import Phase
from engine.planning.week.retest import retest_in_place_of
from engine.strength.request import Effort
from engine.training.describing import planned_gym, planned_ride
from engine.training.session import Role, Session


def write_lifts(week: Lineup) -> tuple[Lineup, list[str]]:
    """The week with its gym sessions written, and why any could not be."""
    situation, turn, failures = week.diary.situation, first_turn(week.diary), []
    for option in sorted((one for one in week.ours if not one.is_ride), key=lambda one: one.date):
        plan = option.written
        if plan is None:
            week = week.without(option)
            try:
                plan = _lift(week, option, turn)
            except InputError as error:
                failures.append(f"No gym session on {week.diary.day(option.date).label}: {error}")
                continue
            written = written_option(week.brief, plan, option)
            week = week if objection(week, written, Force.RULE) else week.plus(written)
        turn += lifts.takes_a_turn(situation, plan)
    return week, failures


def choose_intervals(week: Lineup) -> Lineup:
    """Each key ride gets the fullest dose that the week allows, in the shortest ride for it."""
    for option in [one for one in week.ours if one.is_key and not one.written]:
        week = week.without(option)
        if test := retest_in_place_of(week, option):
            week = week.plus(test)
        elif dosed := _fullest_dose(week, option):
            week = week.plus(replace(dosed, written=None))
    return week


def write_rides(week: Lineup, designer: rides.Designer | None) -> Lineup:
    """Key rides come first, so a designer's few calls go to them."""
    open_rides = [one for one in week.ours if not one.written]
    for option in sorted(open_rides, key=lambda one: (not one.is_key, one.rank, one.date)):
        week = week.without(option)
        drafts = _drafts(week, option, designer)
        if written := next((one for one in drafts if not objection(week, one)), None):
            week = week.plus(written)
    return week


def _lift(week: Lineup, option: Option, turn: int) -> Session:
    situation, target = week.diary.situation, week.brief.target
    effort = Effort.LIGHT if week.diary.day(option.date).caution else target.effort
    request = lifts.gym_request(situation, option.date, int(option.minutes), turn, target.block)
    session = lifts.gym_session(situation, request, effort, spare_legs=not option.heavy_legs)
    spared = not option.heavy_legs and request.focus.works_legs and effort is not Effort.LIGHT
    why = reasons.lift(week, option, effort, spared)
    return planned_gym("", option.date, session, situation.profile.units, why, role=Role.LIFT)


def _request(week: Lineup, option: Option, minutes: float) -> RideRequest:
    zone = option.zone or Zone.ENDURANCE
    situation = week.diary.situation
    request = rides.ride_request(situation, option.date, zone, int(minutes))
    return request if zone.is_easy else request.but(capacity=situation.model.capacity)


def _fullest_dose(week: Lineup, option: Option) -> Option | None:
    """The key ride as its day's time suits it; else the last dose again; else ever less."""
    brief, situation = week.brief, week.diary.situation
    ours = sum(one.minutes for one in week.ours if one.date == option.date)
    free = int(week.diary.day(option.date).free_minutes - ours) // 5 * 5
    is_stored = _stored_intervals(brief, option) is not None
    roomy = min(free, option.most_minutes if is_stored else dose_minutes(brief))
    least, refusal = situation.figures.sizes.least_minutes[Role.KEY], None
    for minutes in (roomy, roomy, *range((roomy - 1) // 10 * 10, least - 1, -10)):
        request = _request(week, option, minutes)
        if refusal and option.dose and option.dose.move is Move.ADVANCE:
            option = replace(option, dose=replace(option.dose, move=Move.HOLD, why=refusal.why))
        with suppress(ImpossibleRideError):
            ride, dose = _dosed(brief, option, request)
            if refusal and dose and dose.move is Move.VARY:
                dose = replace(dose, why=refusal.why)
            ride = rides.shortest(ride, request, int(min(minutes, option.minutes)))
            plan = planned_ride("", option.date, ride, request.thresholds, role=Role.KEY)
            dosed = replace(written_option(brief, plan, option), intervals=ride, dose=dose)
            if not (refusal := objection(week, dosed, Force.CONVENTION)):
                return dosed
    return None


def _stored_intervals(brief: Brief, option: Option) -> Ride | None:
    old = option.replaces
    if old and old.ride and old.ride.zone is option.zone and old.id not in brief.stale:
        return old.ride
    return None


def _dosed(brief: Brief, option: Option, request: RideRequest) -> tuple[Ride, NextDose | None]:
    """No dose is returned for intervals that the week held already."""
    situation = brief.diary.situation
    sizes, dose = situation.figures.sizes, option.dose or NextDose(Move.START)
    if stored := _stored_intervals(brief, option):
        return rides.shortened(stored, request), None
    if brief.target.phase is Phase.TAPER:
        first = rides.first_dose_minutes(request, sizes.first_dose_share)
        full = work_seconds(dose.last) / 60 if dose.last else first
        return rides.with_work(request, full * sizes.taper_dose_share), dose
    step_back = situation.settings.step_back_share
    return rides.key_ride(
        request, dose, first_share=sizes.first_dose_share, step_back_share=step_back
    )


def _drafts(week: Lineup, option: Option, designer: rides.Designer | None) -> Iterator[Option]:
    """The stored ride if it is nearly the same; then the designer's, ours, and shorter ones."""
    brief, old = week.brief, option.replaces
    sizes = week.diary.situation.figures.sizes
    if old and (old.date, old.role) == (option.date, option.role) and old.id not in brief.stale:
        is_alike = old.ride and old.ride.zone is option.zone
        if is_alike and abs(old.minutes - option.minutes) <= sizes.same_length_share * old.minutes:
            yield written_option(brief, old)
    least = option.intervals.duration_s // 60 if option.intervals else sizes.shortest_minutes
    for minutes in range(int(option.minutes), least - 1, -5):
        request = _request(week, option, minutes)
        written = (one.written.ride for one in week.ours if one.written)
        alike = tuple(ride for ride in written if ride and ride.zone is request.zone)
        request = request.but(recent=request.recent + alike)
        for ride in _rides(option, request, designer if minutes == option.minutes else None):
            why = reasons.ride(week, option, ride)
            fields = {"role": option.role, "indoor": not request.outdoor}
            plan = planned_ride("", option.date, ride, request.thresholds, why, **fields)
            yield written_option(brief, plan, option)


def _rides(option: Option, request: RideRequest, designer: rides.Designer | None) -> Iterator[Ride]:
    """A dose that holds is repeated, so no designer is asked for it."""
    dose = option.dose
    if option.intervals:
        ride = option.intervals
        with suppress(ImpossibleRideError):
            ride = refit(ride, request)
        follows = dose.last if dose and (dose.move, dose.steps) == (Move.ADVANCE, 1) else None
        request = request.but(work_minutes=work_seconds(ride) / 60, follows=follows)
        is_new = dose is not None and dose.move is not Move.HOLD
    else:
        openers, intensity = option.role is Role.OPENERS, option.intensity_factor
        ride = rides.easy_ride(request.but(openers=openers, intensity_factor=intensity))
        request, is_new = (
            request.but(tss=ride_load(ride, request.thresholds).tss),
            not option.is_spin,
        )
    if designer and is_new:
        with suppress(ImpossibleRideError):
            designed = designer(request)
            # When the designer fell back, our ride stands, with the note that says why.
            fell_back = designed.designer == ride.designer
            yield ride.but(notes=designed.notes) if fell_back else designed
    yield ride
