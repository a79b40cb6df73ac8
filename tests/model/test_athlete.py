import random

from engine.athlete.profile import Profile
from engine.athlete.vocabulary import Mode
from engine.model.estimates import Source
from engine.model.power.decisions import Update
from tests.model.riders import TODAY, Rider, ago, done, effort, model_of


def parts(model):
    power = model.ftp, model.ftp_verdict(), model.ftp_over_time(), model.curve, model.w_prime
    return power, model.expected_best(), model.retest(Mode.POWER), model.habits, model.unknowns


def test_with_no_history_the_priors_hold_and_the_athlete_is_told():
    model = model_of(ftp=None, profile=Profile(weight_kg=60))
    assert (model.ftp.value, model.ftp.source, model.ftp.date) == (162, Source.PRIOR, None)
    assert model.ftp.spread > 0.25
    assert model.ftp_verdict().update is Update.KEEP
    assert {model.lthr.source, model.w_prime.source, model.habits.level.source} == {Source.PRIOR}
    assert (model.ftp_over_time(), model.expected_best()) == ([], None)
    assert model.unknowns[:2] == (
        "No ride is known from the last 12 weeks. Estimates will follow your riding.",
        "The FTP shown is only a typical rider's: there are no watts to go by.",
    )


def test_without_a_power_meter_heart_rate_is_suggested():
    model = model_of([done(ago(days), measured={"average_hr": 140}) for days in range(1, 60, 2)])
    assert (model.ftp.value, model.ftp.source) == (250, Source.ACCOUNT)
    assert "ride by heart rate" in model.unknowns[0]


def test_strava_stubs_give_riding_days_and_nothing_else():
    days = [7 * week + day for week in range(10) for day in (1, 3, 5)]
    model = model_of([done(ago(each), None, sport="unknown") for each in days])
    assert model.ftp == model_of().ftp
    assert (model.habits.rides_per_week.value, model.habits.availability.source) == (
        3,
        Source.PRIOR,
    )
    assert model.unknowns[0].startswith("Strava hides 30 of your 30 recent activities")


def test_the_order_of_records_and_the_future_change_nothing():
    rider = Rider(random.Random(3), 270, 250)
    rider.train(ago(140), 20)
    jumbled = [effort(ago(-1), 330), *random.Random(0).sample(rider.workouts, len(rider.workouts))]
    models = [
        model_of(workouts, ftp=rider.in_use, sessions=rider.sessions)
        for workouts in (rider.workouts, jumbled)
    ]
    assert parts(models[0]) == parts(models[1])
    assert models[0].ftp_over_time()[-1] == (TODAY, models[0].ftp)


def test_the_composer_hears_of_a_strong_effort_but_not_of_an_idle_one():
    strong, idle = (model_of([effort(ago(5), watts, 300)]).capacity for watts in (320, 200))
    assert strong.joules_per_watt > 90
    assert idle == model_of().capacity
