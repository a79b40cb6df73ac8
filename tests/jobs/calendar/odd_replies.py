"""An athlete's fortnight on a service that puts odd values into its replies."""

from contextlib import suppress
from random import Random

from engine.errors import TransientError
from engine.jobs.calendar.deliver import StaleDiffError
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.monitoring.attention import concerns
from engine.jobs.monitoring.doctor import check_athlete
from engine.jobs.week.refresh import refresh_week
from engine.jobs.week.weekly import prepare_week
from engine.logbook.history import activity_ids_of
from engine.training.session import Role, Status
from engine.training.workout import Workout
from tests.jobs.calendar.rig import FRI, MON, SAT, SUN, THU, TUE, WED, WEEK, gym, ride


def nested(depth):
    step = {"duration": 1}
    for _ in range(depth):
        step = {"reps": 99, "steps": [step]}
    return [step]


ODD_VALUES = (
    *("\ud83d", "Ride \udc00\ud83d", "\x00", "", "x" * 5000, "[/red]{0}%s", "../..", "NaN"),
    *(48.5, 0.001, -1, 0, 1, 600_000, 10**9, 2**63, 10**400, 1e308, float("nan"), float("inf")),
    *("0001-01-01", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59", "2199-12-31", "2027-02-30"),
    *(True, False, [], {}, [None], [[]], ["\ud83d"], {"\ud83d": 1}, [{"id": {}}], nested(150)),
    *("999999999x\n- 1s 50%", "- 99999999999h 50%", "- 1m " + "9" * 400 + "%"),
)


_IDENTIFYING = ("id", "external_id", "category", "type")


def places(node):
    """Every container and key in a reply."""
    keys = node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ()
    for key in keys:
        yield node, key
        yield from places(node[key])


def a_lived_week(rig):
    """Two rides and a gym session are done, and the calendar has something of every kind."""
    me = rig.calendar
    me.last_seen = MON
    rig.plan(ride(TUE).but(role=Role.KEY), gym(WED), ride(THU).but(role=Role.KEY), ride(SAT))
    rig.deliver()
    figures = {"icu_average_watts": 200, "icu_weighted_avg_watts": 220, "average_heartrate": 140}
    figures |= {"decoupling": 3.5, "icu_rpe": 6, "feel": 2, "trainer": True}
    figures |= {"icu_zone_times": [{"id": "Z4", "secs": 1200}, {"id": "SS", "secs": 300}]}
    for day in (TUE, THU):
        me.add_activity(day, bests={5: 700, 60: 400}, laps=[(600, 250, 150)], **figures)
    me.add_activity(WED, type="WeightTraining")
    me.add_stub(MON)
    me.add_event(SUN + 5 * WEEK, "RACE_A", moving_time=7200, icu_training_load=150)
    me.add_event(FRI + WEEK, "HOLIDAY")
    me.add_event(THU + WEEK, "NOTE", training_availability="LIMITED", max_training_time=1800)
    me.add_event(SUN + WEEK, description="3x\n- 10m 90%\n- 5m 50%")
    model = [{"type": "Ride", "eftp": 248.5, "wPrime": 18_000.5}]
    me.set_wellness(THU, hrv=60, restingHR=48, weight=70, sleepSecs=27_000, sportInfo=model)
    rig.wake_on(FRI)


def live_through(rig, seed):
    """No job may fail, and nothing may be taken for deleted or skipped."""
    rng = Random(seed)
    a_lived_week(rig)
    if rng.random() < 0.7:
        reconcile_athlete(rig.context, rig.athlete)
    known = activity_ids_of(rig.store.find(Workout, rig.athlete))
    values, share = rng.sample(ODD_VALUES, 3), rng.choice((0.01, 0.1, 0.3))

    def spoil(request):
        for node, key in list(places(request.reply)):
            value = rng.choice(values)
            # A readable id or kind would be another item, or a real edit.
            passes_for_real = key in _IDENTIFYING and isinstance(value, str | int | float)
            whose_account = request.route == "GET /" and node is request.reply and key == "id"
            if rng.random() < share and not (passes_for_real or whose_account):
                node[key] = value

    rig.service.after = spoil
    try:
        refresh_week(rig.context, rig.athlete).model_dump_json()
        check_athlete(rig.context, rig.athlete)
        concerns(rig.context, rig.context.athlete(rig.athlete))
        rig.wait(hours=2)
        diff = prepare_week(rig.context, rig.athlete, MON + WEEK).diff
        with suppress(StaleDiffError, TransientError):  # an upload that cannot be read back says so
            rig.apply(diff)
        ours = [plan for plan in rig.plans() if plan.date <= SUN and rig.event(plan)]
        assert len(ours) >= 3
        assert not any(plan.status is Status.CANCELLED for plan in ours)
        assert known <= activity_ids_of(rig.store.find(Workout, rig.athlete))
    except Exception as error:
        error.add_note(
            f"seed {seed}: {share:.0%} of the values became one of {ascii(values)[:300]}"
        )
        raise
