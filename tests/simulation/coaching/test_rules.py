"""Each rule passes a hand-made season that a coach would sign, and catches a faulty one."""

import datetime as dt
from dataclasses import replace
from functools import cache

import pytest

from engine.athlete.profile import (
    Availability,
    CyclingPreferences,
    Injury,
    Profile,
    Race,
    StrengthPreferences,
)
from engine.intervals.wire import Event
from engine.simulation.coaching.reading import Page, read_page
from engine.simulation.coaching.record import OwnRide, ShownSeason, ShownWeek
from engine.simulation.coaching.rules import judge
from engine.simulation.service import GYM, midnight
from engine.strength.exercises.built_in import built_in_catalogue
from engine.training.dates import DAY, WEEK

START = dt.date(2027, 1, 4)
MON, TUE, WED, THU, FRI, SAT, SUN = range(7)
AMPLE = Availability(**dict.fromkeys(("mon", "tue", "wed", "thu", "fri", "sat", "sun"), 180))
LITTLE = Availability(tue=60, thu=60, sat=90, sun=60)
EASY, OPENERS = "- 60m 65%", "- 20m 60%\n\n3x\n- 1m 105%\n- 2m 50%"
SPRINTS = "- 20m 60%\n\n6x\n- 10s 190%\n- 4m 55%"
VO2MAX = "- 20m 60%\n\n3x\n- 6m 108%\n- 4m 50%"
TOUCH = "- 40m 65%\n\n4x\n- 30s 115%\n- 4m 65%"
LONG, WORKED = "- 140m 65%", "- 60m 65%\n- 15m 80%\n- 40m 65%\n- 15m 80%\n- 10m 65%"


def lifts(*lines):
    return "A. Main lift\n" + "\n".join(f"• {line}" for line in lines)


def squats(sets=3, reps=8, rpe=7):
    return lifts(f"Barbell Back Squat: {sets} × {reps} at 60 kg, RPE {rpe}")


BENCH = lifts("Barbell Bench Press: 3 × 8 at RPE 7")


@cache
def page(day, text):
    name, text = text if isinstance(text, tuple) else ("Session", text)
    type_ = GYM if "•" in text else "Ride"
    event = Event(
        id=1,
        category="WORKOUT",
        start_date_local=midnight(day),
        type=type_,
        name=name,
        description=text,
    )
    read = read_page(event, built_in_catalogue())
    return replace(read, load=read.minutes)


def week(sessions=None, phase="build", **facts):
    return sessions or {}, {"phase": phase, "ctl": 50, "free_minutes": (180,) * 7, **facts}


def race(weeks, day=SUN, **facts):
    return Race(date=START + weeks * WEEK + day * DAY, **{"minutes": 60, **facts})


def season(*weeks, **facts):
    shown = []
    for number, (sessions, more) in enumerate(weeks):
        monday = START + number * WEEK
        pages = tuple(page(monday + day * DAY, text) for day, text in sessions.items())
        shown.append(ShownWeek(monday=monday, pages=pages, **more))
    profile = Profile(**{"availability": AMPLE, "cycling": CyclingPreferences(), **facts})
    return ShownSeason(profile, shown, {one.day: [one] for w in shown for one in w.pages})


def one_ride(text):
    return season(week({TUE: text}))


def run_up(*weeks, **event):
    return season(*weeks, week(phase="taper"), events=(race(len(weeks), **event),))


def criterium(with_sprints):
    weeks = [week({TUE: SPRINTS if n < with_sprints else VO2MAX}) for n in range(8)]
    return run_up(*weeks, type="criterium")


def time_trial(text):
    return run_up(*[week({TUE: text})] * 2, *[week()] * 6, type="time_trial")


def fondo(text, **facts):
    return run_up(*[week({SAT: text}, **facts)] * 8, type="gran_fondo", minutes=480)


def capped(*work_minutes):
    rides = (f"- {170 - work}m 65%\n- {work}m 80%\n- 10m 65%" for work in work_minutes)
    return run_up(*(week({SAT: ride}) for ride in rides))


def taper(first, last=None):
    usual = week(dict.fromkeys((TUE, THU, SAT), "- 120m 65%"))
    weeks = usual, week(first, "taper"), week(last, "taper")
    return season(*weeks, events=(race(2, minutes=480),))


def series(text):
    raced = week({TUE: text}, own=(OwnRide(START + WEEK + 5 * DAY, 50, 80, True),))
    return season(week({TUE: "- 140m 65%", THU: LONG}), raced, events=(race(1, SAT, priority="C"),))


def before_a_race(text, day):
    return season(week({day: text}), events=(race(0, priority="B"),))


def parent(*args, **facts):
    return season(week(*args, **facts), availability=LITTLE)


def block(end_ctl, *notes):
    return season(week(end_ctl=end_ctl, notes=notes), week(phase="recovery"))


def lifter(*weeks, goal="strength", **facts):
    strength = StrengthPreferences(primary_goal=goal, preferred_workout_duration=60)
    return season(*weeks, strength=strength, **facts)


def gym_season(first, middle, last):
    weeks = [week({MON: text}) for text in [first] * 6 + [middle] * 5 + [last] * 3]
    return lifter(*weeks, week(phase="taper"), events=(race(14, type="criterium"),))


def bodybuilder(*names):
    day = lifts(*(f"{name}: 4 × 10 at RPE 8" for name in names))
    weeks = [week(phase="recovery")] * 3 + [week(dict.fromkeys((MON, WED, FRI), day))]
    return lifter(*weeks, goal="hypertrophy")


def at_the_ceiling(later):
    capped = week({TUE: "- 10m 60%\n\n2x\n- 20m 100%\n- 5m 50%"})
    return season(*[capped] * 3, week({TUE: later}), *[week()] * 6)


def over_unders(under):
    return one_ride(f"- 10m 60%\n\n3x\n- 2m {under}%\n- 1m 108%")


def holds(pct):
    again = "Threshold 2×12", f"It holds at 24 minutes in the zone.\n\n2x\n- 12m {pct}%\n- 5m 50%"
    return season(week({TUE: ("Threshold 2×12", "2x\n- 12m 99%\n- 5m 50%")}), week({TUE: again}))


def noted(note, **facts):
    return season(week({TUE: VO2MAX, THU: BENCH}, notes=(note,), **facts))


BIG_LIFTS = (
    "Barbell Back Squat",
    "Barbell Deadlift",
    "Barbell Bench Press",
    "Barbell Overhead Press",
)
JUMPS = squats(2, 4, 8) + "\n• Box Jump: 3 × 4"
FUEL = "Fuel: {} g of carbohydrate an hour.\n\n- 3h 65%"
THREE_SHORT = dict.fromkeys((TUE, THU, SAT), EASY)
CASES = [
    ("event_type", fondo(WORKED), fondo(LONG)),
    ("event_length", fondo("- 4h 65%"), fondo(LONG)),
    ("event_length", fondo(LONG, notes=("Your hours are too few.",)), fondo(LONG)),
    ("criterium_surges", criterium(6), criterium(5)),
    (
        "time_trial_efforts",
        time_trial("- 25m 96%\n- 5m 50%\n- 15m 96%"),
        time_trial("3x\n- 18m 96%\n- 5m 50%"),
    ),
    ("time_trial_efforts", time_trial("- 40m 99% LTHR"), time_trial("- 40m 91% LTHR")),
    (
        "long_ride_work",
        run_up(week({SAT: LONG}), week({SAT: WORKED})),
        run_up(*[week({SAT: LONG})] * 2),
    ),
    (
        "long_ride_work",
        run_up(*[week({SAT: WORKED})] * 2),
        run_up(*[week({SAT: "- 30m 80%\n" + LONG})] * 2),
    ),
    ("long_ride_progress", capped(30, 30, 40), capped(30, 30, 30)),
    ("unders", over_unders(95), over_unders(99)),
    ("long_sets", one_ride("2x\n- 20m 100%\n- 5m 50%"), one_ride("2x\n- 20m 101%\n- 5m 50%")),
    (
        "long_sets",
        one_ride("6x\n- 12s 250%\n- 3m 50%\n\n2x\n- 15m 98%\n- 5m 50%"),
        one_ride("12x\n- 12s 250%\n- 3m 98%"),
    ),
    (
        "sweet_spot",
        one_ride(("Sweet spot 1×20", "- 20m 91-97%")),
        one_ride(("Sweet spot 1×20", "- 20m 93-99%")),
    ),
    ("ftp_at_the_ceiling", at_the_ceiling("- All out 20m 105%"), at_the_ceiling(EASY)),
    ("last_72_hours", before_a_race(VO2MAX, WED), before_a_race(VO2MAX, THU)),
    ("last_72_hours", before_a_race(squats(rpe=6), THU), before_a_race(squats(rpe=8), THU)),
    ("taper_volume", taper(THREE_SHORT), taper(dict.fromkeys((TUE, THU, SAT), "- 20m 60%"))),
    ("taper_frequency", taper(THREE_SHORT), taper({TUE: LONG, SAT: LONG})),
    ("race_week_riding", taper({}, {TUE: EASY, SAT: OPENERS}), taper({}, {SAT: OPENERS})),
    ("openers", taper({}, {SAT: OPENERS}), taper({}, {SAT: EASY})),
    ("c_race_load", series("- 160m 65%"), series("- 150m 65%")),
    ("recovery_when_tired", parent(phase="recovery", form=-12), parent(phase="recovery", form=4)),
    ("weekly_intensity", parent({TUE: TOUCH}), parent({TUE: EASY})),
    (
        "longest_ride_work",
        parent({SAT: "- 70m 65%\n- 20m 80%"}),
        parent({TUE: VO2MAX, SAT: "- 90m 65%"}),
    ),
    ("rising_blocks", block(52), block(51.5)),
    ("rising_blocks", block(50, "The block maintains CTL."), block(50, "A fine block.")),
    (
        "intensity_in_base",
        season(week({TUE: TOUCH}, "base"), week(phase="base")),
        season(*[week({TUE: "- 40m 90%"}, "base")] * 2),
    ),
    (
        "legs_before_big_rides",
        season(week({FRI: BENCH, SAT: WORKED})),
        season(week({FRI: squats(), SAT: WORKED})),
    ),
    (
        "legs_before_big_rides",
        season(week({THU: squats(), SAT: "- 4h 65%"})),
        season(week({FRI: squats(), SAT: "- 4h 65%"})),
    ),
    (
        "legs_before_big_rides",
        season(week({TUE: BENCH, WED: "- 45m 80%"})),
        season(week({TUE: squats(), WED: "- 45m 80%"})),
    ),
    (
        "masters_days_in_a_row",
        season(week({TUE: VO2MAX, WED: squats(), THU: EASY}), age=55),
        season(week({TUE: VO2MAX, WED: squats(), THU: "- 3h 65%"}), age=55),
    ),
    ("weekly_legs", lifter(week({MON: squats()})), lifter(week({MON: BENCH}))),
    ("gym_preparation", lifter(week({MON: squats()})), lifter(week({MON: squats(rpe=8)}))),
    (
        "gym_strength",
        gym_season(squats(), squats(reps=5), JUMPS),
        gym_season(*[squats(reps=5)] * 3),
    ),
    ("gym_power", gym_season(squats(), JUMPS, BENCH), gym_season(*[squats()] * 3)),
    ("gym_upkeep", gym_season(squats(), squats(), squats(2)), gym_season(*[squats()] * 3)),
    (
        "hypertrophy_sets",
        bodybuilder(*BIG_LIFTS, "Chin-Up", "Dumbbell Curl"),
        bodybuilder(*BIG_LIFTS),
    ),
    ("fuel", one_ride(FUEL.format("60 to 90")), one_ride("Eat as you go.\n\n- 3h 65%")),
    ("fuel", one_ride(FUEL.format(70)), one_ride(FUEL.format("30 to 60"))),
    ("true_reasons", holds(99), holds(95)),
    (
        "true_reasons",
        noted("Your own training is hard.", has_own_training=True),
        noted("Your own training is hard."),
    ),
    ("true_reasons", noted("Planned 1 of 2 gym sessions."), noted("Lifting stops around a race.")),
    ("true_reasons", noted("The week has 1 of 4 rides."), noted("The week has 3 of 4 rides.")),
    ("true_reasons", one_ride("An easy spin.\n\n" + EASY), noted("A week with no intervals.")),
    (
        "true_reasons",
        one_ride("It spares the legs.\n\n" + BENCH),
        one_ride("It spares the legs.\n\n" + squats()),
    ),
]


def cases_of(rule, shown):
    return [one for one in judge(shown) if one.rule == rule]


@pytest.mark.parametrize(("rule", "sound", "faulty"), CASES, ids=[case[0] for case in CASES])
def test_a_rule_passes_what_keeps_it_and_catches_what_breaks_it(rule, sound, faulty):
    assert {one.kept for one in cases_of(rule, sound)} == {True}
    assert any(one.is_breach for one in cases_of(rule, faulty))


def test_an_excused_case_is_still_counted_with_its_excuse():
    hurt = lifter(week({MON: BENCH}), injuries=(Injury(area="knee"),))
    (case,) = cases_of("weekly_legs", hurt)
    assert (case.kept, case.is_breach, case.excuse) == (False, False, "an injury")


def test_one_ill_week_does_not_excuse_a_whole_run_up():
    weeks = [week({TUE: VO2MAX}, upset="illness" * (n == 0)) for n in range(8)]
    (case,) = cases_of("criterium_surges", run_up(*weeks, type="criterium"))
    assert case.is_breach


def test_the_warm_up_is_neither_intensity_nor_lifting():
    warm_up = "Warm-up\n• Bodyweight Squat: 10 reps\n\n"
    assert not page(START, warm_up + BENCH).has_heavy_legs
    assert not Page(START, "", "6x\n- 10s 190% intensity=warmup").main_set


def test_a_ride_may_repeat_one_that_was_added_once_its_week_had_begun():
    intervals = "2x\n- 12m 99%\n- 5m 50%"
    again = "Threshold 2×12", f"It repeats Threshold 2×12.\n\n{intervals}"
    shown = season(week(), week({TUE: again}))
    added = {START: [page(START, ("Threshold 2×12", intervals))]}
    assert [one.kept for one in cases_of("true_reasons", shown)] == [False]
    assert [one.kept for one in cases_of("true_reasons", replace(shown, mornings=added))] == [True]
