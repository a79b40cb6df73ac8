"""Turns placed options into rides. What the composer builds is put to the constraints again."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from engine.athlete.vocabulary import Level
from engine.cycling.composer.compose import refit
from engine.cycling.composer.dose import work_seconds
from engine.cycling.kinds import RideKind
from engine.cycling.load import ride_load
from engine.cycling.request import ImpossibleRideError, RideRequest
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning import finishing, rides
from engine.planning.dose_history import SUSTAINED
from engine.planning.doses import Move, NextDose
from engine.planning.season.demands import Cap, Stimulus, stimulus_of
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.season.outline import is_long_event
from engine.planning.week import reasons
from engine.planning.week.coached import coach_easy_rides, coach_key_ride
from engine.planning.week.constraints import Force, Objection, objection
from engine.planning.week.dosing import eased_before_long_work, key_ride_dosed, long_ride_dosed
from engine.planning.week.full_efforts import after_a_full_effort
from engine.planning.week.lineup import Brief, Lineup, Option
from engine.planning.week.options import dose_minutes, ridden_as, without_work, written_option
from engine.planning.week.race_day import opens_for
from engine.planning.week.race_plan import steady_race_after
from engine.planning.week.record import Phase
from engine.planning.week.retest import retest_in_place_of
from engine.planning.week.stand_ins import touch_of, with_high_intensity
from engine.planning.week.steps import steps_too_many
from engine.planning.week.touch_day import ride_for_a_touch
from engine.training.dates import DAY
from engine.training.describing import planned_ride
from engine.training.session import Role

_FOR_ONE_EFFORT = {Zone.VO2MAX: 2, Zone.ANAEROBIC: 1}
"""The least minutes of an interval, where it is kept whole. Ours."""
_IN_A_LONG_RIDE_MINUTES = 14  # the least of a sustained effort. Ours.


def choose_intervals(week: Lineup) -> Lineup:
    """Each ride with work gets the fullest dose that the week allows, in the shortest ride for it.

    When its kind of work fits nowhere, a key ride is plain intervals, and a long ride endurance.
    """
    week = with_high_intensity(week)
    worked = [one for one in week.ours if one.stimulus and not one.written]
    for option in sorted(worked, key=lambda one: (not one.is_key, one.date)):
        week = week.without(option)
        if option.is_key and (test := retest_in_place_of(week, option)):
            week = week.plus(test)
            continue
        if week.diary.situation.coach_rides and (
            theirs := coach_key_ride(week, option, _request(week, option, option.minutes))
        ):
            week = week.plus(theirs)
            continue
        dosed = _fullest_dose(week, eased_before_long_work(week, after_a_full_effort(week, option)))
        if not dosed and option.role is Role.LONG:
            plain = without_work(week.brief, option)
            dosed = None if objection(week, plain, Force.CONVENTION) else plain
        elif not dosed and option.stimulus and option.stimulus.kind:
            zone, situation = option.stimulus.zone, week.diary.situation
            dose = week.brief.dose_for(zone, mode=situation.venue_on(option.date)[1])
            dosed = _fullest_dose(week, replace(option, stimulus=Stimulus(zone), dose=dose))
        if dosed:
            week = week.plus(replace(dosed, written=None))
    for ride, why in list(steps_too_many(week)):
        asked = next(one for one in worked if one.date == ride.date)
        again = ride.dose and replace(ride.dose, move=Move.HOLD, why=why)
        others = week.without(ride)
        if held := _fullest_dose(others, replace(asked, stimulus=ride.stimulus, dose=again)):
            week = others.plus(replace(held, written=None))
    return week


def write_rides(week: Lineup, designer: rides.Designer | None) -> Lineup:
    """Key rides come first, so a designer's few calls go to them.

    A race's eve comes last, since its advice for the day goes by all the others' load.
    """
    open_rides, touched = [one for one in week.ours if not one.written], ride_for_a_touch(week)
    touch = touch_of(week)
    eves = [one for one in open_rides if opens_for(week.diary, one)]
    for option in sorted(open_rides, key=lambda o: (o in eves, not o.is_key, o.rank, o.date)):
        week = week.without(option)
        stimulus = touch if option is touched else option.stimulus
        drafts = _drafts(week, replace(option, stimulus=stimulus), designer)
        if written := next((one for one in drafts if not objection(week, one)), None):
            week = week.plus(written)
    return week


def _request(week: Lineup, option: Option, minutes: float) -> RideRequest:
    situation = week.diary.situation
    work = option.stimulus or Stimulus(option.zone or Zone.ENDURANCE)
    request = rides.ride_request(situation, option.date, work.zone, int(minutes))
    if not work.kind and _spares_the_legs(week, option):
        request = request.but(spare_knees=True)
    if work.zone.is_easy and not work.kind:
        is_eve = opens_for(week.diary, option) is not None
        if not is_eve or minutes <= situation.figures.sizes.longest_openers_minutes:
            opens = is_eve or option.role is Role.OPENERS
            is_gentle = opens and finishing.is_out_to_finish(situation, option.date)
            is_steady = opens and steady_race_after(situation, option.date) is not None
            is_steady |= not opens and any(o.is_long_with_work for o in week.on[option.date + DAY])
            return request.but(openers=is_eve, gentle=is_gentle, plain=is_steady)
        work = stimulus_of(RideKind.TOUCH)
    request = request.but(kind=work.kind, pace_pct=work.pace_pct, plain=work.is_plain)
    event = week.brief.target.event
    is_sustained = work.zone in SUSTAINED and request.level is not Level.BEGINNER
    if is_sustained and event and (is_long_event(situation, event) or event.demands.is_tucked):
        request = request.but(least_effort_minutes=situation.figures.sizes.long_effort_minutes)
    elif is_sustained and option.role is Role.LONG and not work.kind:
        request = request.but(least_effort_minutes=_IN_A_LONG_RIDE_MINUTES)
    elif work.zone in _FOR_ONE_EFFORT and event and _keeps_to_whole_efforts(week, event):
        request = request.but(least_effort_minutes=_FOR_ONE_EFFORT[work.zone])
    race = week.brief.target.race
    event = event_of(situation, race) if race else event  # a lesser race sets no one's limits
    is_paced = work.kind in (RideKind.EVENT_PACE, RideKind.LONG_TEMPO)
    is_new_to_it = situation.is_beginner and (week.brief.target.phase is Phase.BASE or not event)
    if is_paced and (is_new_to_it or finishing.keeps_to_low_tempo(situation, event, option.date)):
        request = request.but(gentle=True, pace_pct=finishing.LOW_TEMPO_PCT)
    elif work.zone in SUSTAINED and finishing.keeps_to_low_tempo(situation, event, option.date):
        request = request.but(gentle=True)
    return request.but(capacity=situation.model.capacity)


def _keeps_to_whole_efforts(week: Lineup, event: TargetEvent) -> bool:
    """For a race that is one effort, and in the peak, which is no time to meet 30/15s."""
    return event.demands.longest_effort_minutes is None or week.brief.target.phase is Phase.PEAK


def _spares_the_legs(week: Lineup, option: Option) -> bool:
    """Low cadence is kept from other work and from an aero tuck, unless it is a progression."""
    if option.dose and option.dose.last and rides.loads_the_knee(option.dose.last):
        return False
    stored = _stored_intervals(week.brief, option) if option.stimulus else None
    if stored and rides.loads_the_knee(stored):
        return False
    near = (one for n in (-1, 0, 1) for one in week.on[option.date + n * DAY])
    is_tired = any(one.heavy_legs or one.race or one.hard for one in near)
    is_tired |= any(one.role is Role.LONG for one in week.on[option.date - DAY])
    race = week.brief.target.race
    is_tucked = option.is_key and race and event_of(week.diary.situation, race).demands.is_tucked
    return is_tired or bool(is_tucked) or not week.brief.target.block_week


def _fullest_dose(week: Lineup, option: Option) -> Option | None:
    """The key ride as its day's time suits it; else the last dose again; else ever less."""
    brief, situation = week.brief, week.diary.situation
    free = week.free_minutes(option.date) // 5 * 5
    is_stored = _stored_intervals(brief, option) is not None
    sizes, role = situation.figures.sizes, option.role or Role.KEY
    roomy = min(
        free, option.most_minutes if is_stored or role is Role.LONG else dose_minutes(brief)
    )
    least, refusal = sizes.least_minutes[role], None
    chosen = tuple(one.intervals for one in week.ours if one.intervals and one.zone is option.zone)
    for minutes in (roomy, roomy, *range((roomy - 1) // 10 * 10, least - 1, -10)):
        request = _request(week, option, minutes)
        request = request.but(recent=request.recent + chosen)
        if refusal and option.dose:
            option = replace(option, dose=_held(week, option, option.dose, refusal))
        with suppress(ImpossibleRideError):
            ride, dose = _dosed(brief, option, request)
            if refusal and dose and dose.move is Move.VARY and not dose.cap:
                dose = replace(dose, why=refusal.why)
            around = work_seconds(ride) / 60 / sizes.long_work_share * (role is Role.LONG)
            ride = rides.shortest(
                ride, request, int(min(minutes, max(option.minutes, around // 5 * 5)))
            )
            plan = planned_ride("", option.date, ride, request.thresholds, role=role)
            dosed = replace(written_option(brief, plan, option), intervals=ride, dose=dose)
            if not (refusal := objection(week, dosed, Force.CONVENTION)):
                return dosed
    return None


def _held(week: Lineup, option: Option, dose: NextDose, refusal: Objection) -> NextDose:
    """Tempo that follows the gym stays short, and goes on by less rest or more power."""
    if option.zone is Zone.TEMPO and option.is_key and refusal.constraint == "fresh_legs":
        minutes = week.diary.situation.figures.hardness.long_tempo_minutes - 1
        return dose.within(Cap(minutes, refusal.why))
    return replace(dose, move=Move.HOLD, why=refusal.why) if dose.move is Move.ADVANCE else dose


def _stored_intervals(brief: Brief, option: Option) -> Ride | None:
    old = option.replaces
    if old and old.ride and old.ride.zone is option.zone and old.id not in brief.stale:
        return old.ride
    return None


def _dosed(brief: Brief, option: Option, request: RideRequest) -> tuple[Ride, NextDose | None]:
    """No dose is returned for intervals that the week held already."""
    dose = (option.dose or NextDose(Move.START)).within(option.stimulus and option.stimulus.cap)
    if stored := _stored_intervals(brief, option):
        return rides.shortened(stored, request), None
    return (long_ride_dosed if option.role is Role.LONG else key_ride_dosed)(
        brief, option, request, dose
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
        yield from coach_easy_rides(week, option, request)
        for ride in _rides(option, request, designer if minutes == option.minutes else None):
            yield ridden_as(brief, option, ride, reasons.ride(week, option, ride))


def _rides(option: Option, request: RideRequest, designer: rides.Designer | None) -> Iterator[Ride]:
    """A dose that holds is repeated, and a finisher's is plain, so no designer is asked."""
    dose = option.dose
    if option.intervals:
        ride = option.intervals
        with suppress(ImpossibleRideError):
            ride = refit(ride, request)
        follows = dose.last if dose and (dose.move, dose.steps) == (Move.ADVANCE, 1) else None
        request = request.but(work_minutes=work_seconds(ride) / 60, follows=follows)
        is_new = dose is not None and dose.move is not Move.HOLD
    elif request.kind and (touched := _with_a_touch(request, option)):
        ride, is_new = touched, True
    else:
        request = request.but(kind=None, pace_pct=None)
        openers = request.openers or option.role is Role.OPENERS
        intensity = None if openers else option.intensity_factor
        ride = rides.easy_ride(request.but(openers=openers, intensity_factor=intensity))
        request, is_new = (
            request.but(tss=ride_load(ride, request.thresholds).tss),
            not (option.is_spin or openers),
        )
    if designer and is_new and not request.gentle:
        with suppress(ImpossibleRideError):
            designed = designer(request)
            # When the designer fell back, our ride stands, with the note that says why.
            fell_back = designed.designer == ride.designer
            yield ride.but(notes=designed.notes) if fell_back else designed
    yield ride


def _with_a_touch(request: RideRequest, option: Option) -> Ride | None:
    """The efforts come on top of the endurance, which is never softened to pay for them."""
    with suppress(ImpossibleRideError):
        both = (request, request.but(intensity_factor=option.intensity_factor))
        return max(map(rides.easy_ride, both), key=lambda r: ride_load(r, request.thresholds).tss)
    return None
