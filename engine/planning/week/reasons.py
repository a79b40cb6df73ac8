"""Says why each session is as it is."""

from collections.abc import Iterator
from dataclasses import replace

from engine.athlete.vocabulary import EventType, Mode, Priority
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.kind_drafts import pace_of
from engine.cycling.efforts import hard_steps
from engine.cycling.fuelling import fuelling, grams_on
from engine.cycling.kinds import (
    AT_RACE_PACE,
    LONG_AND_RACED,
    OFF_ROAD_SURGES,
    RACED_REHEARSALS,
    RideKind,
)
from engine.cycling.load import ride_load
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning.doses import NextDose
from engine.planning.expected import left_out_on
from engine.planning.lifts import race_just_ridden
from engine.planning.season.events import TargetEvent, event_of
from engine.planning.season.long_work import last_full_work
from engine.planning.week import gym_notes
from engine.planning.week.constraints import CONSTRAINTS, Force
from engine.planning.week.dose_reasons import how_much, why_this_dose
from engine.planning.week.dosing import cut_last_week
from engine.planning.week.lineup import Lineup, Option
from engine.planning.week.race_day import for_tomorrow, opens_for
from engine.planning.week.race_plan import (
    between_the_climbs,
    hardest_rehearsed_pct,
    position_cue,
    steady_pct,
    steady_race_after,
)
from engine.planning.week.record import Phase
from engine.strength.session import GymSession
from engine.training.dates import DAY
from engine.training.session import Role

_TRAINS = {
    Zone.TEMPO: "aerobic strength at a low cost in fatigue",
    Zone.SWEET_SPOT: "the power you can hold for a long time",
    Zone.THRESHOLD: "your threshold",
    Zone.VO2MAX: "your aerobic ceiling",
    Zone.ANAEROBIC: "the surges of racing",
    Zone.NEUROMUSCULAR: "your sprint",
}
_KIND_TRAINS = {
    RideKind.SPRINTS: "your sprint",
    RideKind.SPRINTS_MIXED: "your sprint, and then the power to stay at the front",
    RideKind.SURGES: "jumping again and again with little rest",
    RideKind.CYCLOCROSS: "the bursts out of every turn",
    RideKind.MOUNTAIN_BIKE: "the short rises of a trail",
    RideKind.TIME_TRIAL: "holding power in position, just under what tapered legs will race at",
    RideKind.CRITERIUM: "the rhythm of a criterium, corner after corner",
    RideKind.ROAD_RACE: "the attacks, the hills and the finale of a race",
    RideKind.OFF_ROAD_RACE: "a fast start, and holding a place lap after lap",
    RideKind.HILL_CLIMB: "pacing the climb, just under what tapered legs will hold for one effort",
    RideKind.CLIMBS: "long climbs",
    RideKind.MIXED: "your aerobic ceiling, and then steady power on tired legs",
}
_SUSTAINED = (Zone.TEMPO, Zone.SWEET_SPOT, Zone.THRESHOLD)
_OFF_ROAD = (*OFF_ROAD_SURGES, RideKind.OFF_ROAD_RACE)
_NEAR_PCT, _FRESHENING = 3, 3 * DAY
_TUCKED_FROM_MINUTES = 105  # ours
_NEARLY_A_RACE_S = 48 * 60  # ours
_ALL_OUT = {
    Mode.POWER: "A sprint is all out{}: ignore its power target.",
    Mode.HR: "A sprint is all out: ignore your heart rate, which cannot follow it.",
}
_BY_FEEL = "Go by feel: heart rate lags, and should reach its target only late in each effort."
_TOO_BRIEF = "Ride them by their RPE: heart rate cannot follow efforts so short."
_SPRINTED = (RideKind.SPRINTS, RideKind.SPRINTS_MIXED, *LONG_AND_RACED, RideKind.ROAD_RACE)
_PRACTISE_EATING = " Practise its food: drink, and work up to 60 g of carbohydrate an hour."
_PRACTISE_DRINKING = " Practise its breakfast too, and drink a salted bottle an hour."
_SPARES = "It spares the legs"
_MOST_GYM_REASONS = 2
_WAKE = "A few short efforts wake the legs for {}."
_TOUCH = "A few short efforts keep your top end, and add little fatigue."


def ride(week: Lineup, option: Option, made: Ride) -> tuple[str, ...]:
    is_camp = week.diary.day(option.date).is_camp
    if option.is_key:
        *first, last = _key_ride(week, option.dose, made)
    elif option.intervals:
        dose = None if week.brief.target.cuts_doses or is_camp else option.dose
        is_known = not made.kind or (not made.zone.is_hard and last_full_work(week.diary))
        dose = None if is_known and not (dose and dose.last) else dose  # under another name
        *first, last = _long_work(week, option, made), why_this_dose(dose, made)
    else:
        has_a_touch = made.kind is RideKind.TOUCH and not opens_for(week.diary, option)
        *first, last = [_easy(week, option, made), *[_TOUCH] * has_a_touch]
    skipped = left_out_on(week.diary.situation, option.date)
    instead = [f"Ride it in place of {session.name}." for session, _ in skipped]
    is_in_erg = made.mode is Mode.POWER and week.diary.situation.venue_on(option.date)[0]
    how = [_ALL_OUT[made.mode].format(", with ERG off" * is_in_erg)] * _has_a_sprint(made)
    how += [_BY_FEEL] * _outruns_the_pulse(made)
    is_brief = made.kind is RideKind.TOUCH or option.role is Role.OPENERS
    how += [_TOO_BRIEF] * (is_brief and made.mode is Mode.HR and not _has_a_sprint(made))
    how += _as_on_the_day(week, option, made)
    return (*first, " ".join([last, *how, *instead, *_why_not_the_longest(week, option)]))


def _outruns_the_pulse(made: Ride) -> bool:
    is_brief = made.kind is RideKind.MIXED if made.kind else made.zone is Zone.VO2MAX
    return made.mode is Mode.HR and is_brief


def _has_a_sprint(made: Ride) -> bool:
    is_plain = (made.zone, made.kind) == (Zone.NEUROMUSCULAR, None)
    return is_plain or made.kind in _SPRINTED or any("Sprint" in step.cue for step in made.steps)


def _as_on_the_day(week: Lineup, option: Option, made: Ride) -> list[str]:
    if option.role is Role.OPENERS or opens_for(week.diary, option):
        steady = steady_race_after(week.diary.situation, option.date)
        return [cue] if (cue := position_cue(week.diary.situation, steady, option.date)) else []
    event, race = week.brief.target.event, week.brief.target.race
    is_practice = option.intervals or (option.role is Role.LONG and week.brief.target.block_week)
    if not is_practice and _has_time_for_the_tuck(week, option):
        return ["Spend some of it in your aero position, 10 minutes at a time."]
    if not is_practice or week.diary.day(option.date).is_camp:
        return []
    if event is None:  # a position is learned in base, at low power
        later = event_of(week.diary.situation, race) if race else None
        cue = position_cue(week.diary.situation, later, option.date)
        return [cue] if cue and made.zone in _SUSTAINED and not made.kind else []
    cue = event.demands.long_ride_cue if option.role is Role.LONG else ""
    cue = cue or (event.demands.skills_cue if made.kind in _OFF_ROAD else "")
    is_hurt = week.diary.situation.healing_areas(option.date)
    cue = "" if is_hurt or _is_an_indoor_day(week, option) else cue
    if (made.zone in _SUSTAINED or made.kind is RideKind.HILL_CLIMB) and not cue:
        cue = position_cue(week.diary.situation, event, option.date)
    return [cue] if cue else []


def _has_time_for_the_tuck(week: Lineup, option: Option) -> bool:
    """On a long easy ride of a time triallist's run-up, unless they are easing back into it."""
    target, situation = week.brief.target, week.diary.situation
    is_due = target.block_week or target.phase is Phase.TAPER
    if not (target.event and target.event.demands.is_tucked and is_due):
        return False
    is_sound = position_cue(situation, target.event, option.date) == target.event.demands.effort_cue
    return is_sound and option.minutes >= _TUCKED_FROM_MINUTES


def _is_an_indoor_day(week: Lineup, option: Option) -> bool:
    """One that the athlete named. `indoor: true` is the default, and says little."""
    situation = week.diary.situation
    has_days = situation.profile.cycling and situation.profile.cycling.indoor is not True
    return bool(has_days) and situation.venue_on(option.date)[0]


def _why_not_the_longest(week: Lineup, option: Option) -> Iterator[str]:
    rides = (one for one in week.ours if one.is_ride and one.minutes > option.minutes)
    for longer in rides if option.role is Role.LONG and option.intervals else ():
        if any(one.heavy_legs for one in week.on[longer.date - DAY]):
            yield f"{longer.date:%A}'s ride is longer, but follows heavy lifting, so it stays easy."


def lift(week: Lineup, option: Option, made: GymSession, spared: bool) -> tuple[str, ...]:
    day = week.diary.day(option.date)
    if day.caution:
        return (f"Kept light, because {day.caution.reason}.",)
    said = [gym_notes.purpose(week, made)]
    if (trip := day.stated.away) and trip.equipment is not None:
        said.append(f"It uses only what you have during {trip.name}.")
    if spared:
        said.append(_why_spared(week, option)[0])
    if any(other.is_ride for other in week.on[option.date]):
        said.append("Ride first, and leave six hours before you lift if you can.")
    is_crowded = len(said) > _MOST_GYM_REASONS
    return tuple(said[is_crowded:])  # the purpose can best go unsaid: the sets show it


def still_true(week: Lineup, option: Option, said: tuple[str, ...]) -> tuple[str, ...]:
    """A kept gym session's reasons, once what it spared the legs for may have moved or gone."""
    if not any(one.startswith(_SPARES) for one in said):
        return said
    true = _why_spared(week.without(option), option)
    return tuple(true[0] if one.startswith(_SPARES) and one not in true else one for one in said)


def _why_spared(week: Lineup, option: Option) -> list[str]:
    """Every true way to say it, the best first."""
    heavy = replace(option, heavy_legs=True)
    bounds = (bound(week, heavy) for bound, force in CONSTRAINTS.items() if force < Force.AIM)
    whys = [f"because {why}" for why in bounds if why]
    if race := race_just_ridden(week.diary.situation, option.date):
        whys.insert(0, f"because they are still recovering from {race.name}")
    return [
        f"{_SPARES}, {why}." for why in (*whys, "to keep them fresh for the sessions around it")
    ]


def _key_ride(week: Lineup, dose: NextDose | None, made: Ride) -> list[str]:
    phase = week.brief.target.phase
    if week.brief.target.cuts_doses:
        what = "The taper" if phase is Phase.TAPER else "An easier week"
        last = dose.last if dose else None
        if last and work_seconds(made) == work_seconds(last) and phase is not Phase.TAPER:
            return [f"{what} holds the work at {how_much(made)}."]
        if dose and not (last and work_seconds(made) < work_seconds(last)):
            return [f"{what} has a small dose, of {how_much(made)}."]
        return [f"{what} keeps the intensity and cuts the work, to {how_much(made)}."]
    trains = _KIND_TRAINS[made.kind] if made.kind in _KIND_TRAINS else _TRAINS[made.zone]
    event = week.brief.target.event
    if made.zone is Zone.ANAEROBIC and event and event.demands.type is EventType.HILL_CLIMB:
        trains = "the steep pitches and the finish of your climb"
    follows_a_cut = cut_last_week(week.diary, made, made) is not None
    how = why_this_dose(dose, made, follows_a_cut=follows_a_cut)
    if made.kind is RideKind.TIME_TRIAL and work_seconds(made) >= _NEARLY_A_RACE_S:
        how += " Its end may feel like RPE 9: stop there if your power or position fades."
    if made.kind is RideKind.HILL_CLIMB and len(hard_steps(made)) > 1:
        how += " Ride the last climb all out, past its target if you can, to learn your pacing."
    if phase is Phase.PEAK and made.kind in (*AT_RACE_PACE, *RACED_REHEARSALS):
        how += " Try out your race meal too, three hours before."
    return [f"{phase.capitalize()} phase key ride, for {trains}.", how]


def _long_work(week: Lineup, option: Option, made: Ride) -> str:
    target = week.brief.target
    race = target.event.race if target.event else target.race
    what = "Today's camp ride" if week.diary.day(option.date).is_camp else "The long ride"
    event = target.event
    if any(day.has_race and day.stated.minutes > option.minutes for day in week.diary.days):
        what = "This ride"
    if made.kind is RideKind.EVENT_PACE and event and _is_ridden_below(week, event, made):
        in_a_bunch = event.demands.type is EventType.ROAD_RACE
        part = "long stretches in the bunch" if in_a_bunch else "climbs and harder stretches"
        has_test = week.has_a_test_before(option.date)
        pace = between_the_climbs(week.diary.situation, event, made, awaits_a_test=has_test)
        rest = "" if in_a_bunch else f" {pace}"
        practice = _PRACTISE_DRINKING if fuelling(made) else _PRACTISE_EATING
        practice *= not grams_on(made) and target.phase is not Phase.TAPER
        return f"{what} rehearses the {part} of {event.race.name}.{rest}{practice}"
    if race and made.kind is RideKind.EVENT_PACE:
        return f"{what} rehearses the pace of {race.name}, with an effort on tired legs."
    if race and made.kind is RideKind.TIME_TRIAL:
        return f"Your longest day rehearses {race.name}, which no other has the time for."
    if race and made.kind is RideKind.LONG_SURGES:
        return f"{what} has the surges of {race.name}, and ends with a sprint on tired legs."
    if race and made.kind is RideKind.LONG_HILLS:
        return f"{what} has the attacks and hills of a road race, the last on tired legs."
    if target.phase is Phase.TAPER:
        return f"{what} keeps a little tempo, so that the legs stay used to working late in a ride."
    if raced := next((one.race for one in week.on[option.date - DAY] if one.race), None):
        return (
            f"{what} has tempo, to keep up the week's steady work. If your legs are still heavy "
            f"from {raced.name}, ride it all easily."
        )
    ends_harder = made.kind and len({step.mid_pct for step in hard_steps(made)}) > 1
    late = ", and a harder effort on tired legs" if ends_harder else ""
    return f"{what} has {made.zone.label} in it, for steady power over the hours{late}."


def _is_ridden_below(week: Lineup, event: TargetEvent, made: Ride) -> bool:
    """A racer whose climbs are ridden like the late effort has the blocks for a steady pace."""
    pace, is_in_a_bunch = pace_of(made) or 0, event.demands.type is EventType.ROAD_RACE
    is_for_climbs = is_in_a_bunch or hardest_rehearsed_pct(event) <= pace
    return is_for_climbs and steady_pct(week.diary.situation, event) < pace - _NEAR_PCT


def _easy(week: Lineup, option: Option, made: Ride) -> str:
    day, phase = week.diary.day(option.date), week.brief.target.phase
    if option.role is Role.OPENERS:
        race = week.diary.situation.next_race(option.date, *Priority)
        commute = next((one for one in day.fixed if one.background and one.is_ride), None)
        within = f" If you can, ride them as part of {commute.name}." if commute else ""
        return _WAKE.format(race.name if race else "the race") + within
    if race := opens_for(week.diary, option):
        said = _WAKE.format(race.name)
        if made.kind is RideKind.TOUCH:
            said = (
                f"You train through {race.name}, so ride these hours easily. {_WAKE.format('it')}"
            )
        tss = ride_load(made, week.diary.situation.profile.thresholds).tss
        return " ".join([said, *for_tomorrow(week, replace(option, tss=tss))])
    if day.caution:
        how = "short and easy" if option.minutes < day.free_minutes else "easy"
        return f"Kept {how}, because {day.caution.reason}."
    if day.is_camp and option.role is Role.LONG:
        return "A camp day: the hours are the work, so ride the climbs steadily."
    if option.role is Role.RECOVERY:
        return "An easy spin to loosen the legs without adding fatigue."
    if phase is Phase.RECOVERY:
        return "Recovery week: easy riding while the last weeks' work sinks in."
    if phase is Phase.TAPER:
        return "Easy riding keeps your rhythm in the taper, and your legs fresh."
    b_race = week.diary.situation.next_race(option.date, Priority.B)
    if b_race and b_race.date - option.date <= _FRESHENING:
        return f"Easy riding keeps your legs fresh for {b_race.name}."
    if option.role is Role.LONG:
        return "The week's long ride builds endurance. Keep it conversational."
    return "Easy volume builds your aerobic base and leaves you fresh for the hard days."
