"""Thresholds, as a reconcile takes them from the account."""

import json

import pytest

from engine.athlete.profile import Thresholds
from engine.cycling.composer.compose import compose
from engine.cycling.request import RideRequest
from engine.training.calendar import Account, Wellness
from engine.training.dates import DAY, WEEK
from tests.jobs.calendar.rig import SAT, SUN


def estimate(eftp):
    return [{"type": "Run", "eftp": 300}, {"type": "Ride", "eftp": eftp, "wPrime": 17_000.4}]


def model(sam):
    thresholds = sam.context.profile(sam.id).thresholds
    return thresholds.cp, thresholds.w_prime


@pytest.mark.parametrize(("eftp", "w_prime"), [(247.5, 17_000), (200, None)])
def test_the_estimated_w_prime_is_used_only_above_an_eftp_near_ftp(sam, eftp, w_prime):
    sam.me.set_wellness(SAT, sportInfo=estimate(eftp))
    sam.reconcile()
    assert model(sam) == (None, w_prime)
    assert sam.reconcile().records_written == 0


def test_the_estimated_w_prime_is_not_set_beside_a_tested_cp(sam):
    athlete = sam.context.athlete(sam.id)
    tested = athlete.profile.but(thresholds=Thresholds(cp=262))
    sam.context.store.save_athlete(athlete.but(profile=tested))
    sam.me.set_wellness(SAT, sportInfo=estimate(250))
    sam.reconcile()
    assert model(sam) == (262, None)


def test_a_w_prime_lasts_only_while_the_service_gives_it(sam):
    stale = Account(date=SAT, thresholds=Thresholds(ftp=250, cp=200, w_prime=11_000))
    sam.context.store.commit(sam.id, save=[stale])
    sam.me.set_wellness(SAT, sportInfo=estimate(250))
    sam.me.cycling["w_prime"] = 21_000
    sam.reconcile()
    assert model(sam) == (None, 21_000)
    sam.me.cycling.clear()
    sam.reconcile()
    assert model(sam) == (None, 17_000)
    sam.reconcile(on=SAT + 2 * WEEK + DAY)
    assert model(sam) == (None, None)


def test_the_outdoor_and_indoor_ftp_are_kept_apart(sam):
    seen = []
    for sam.me.ftp, sam.me.indoor_ftp in ((260, 245), (265, "high"), (265, None)):
        sam.reconcile()
        (account,) = sam.all(Account)
        seen.append((account.outdoor_ftp, account.indoor_ftp, account.thresholds.ftp))
    assert seen == [(260, 245, 245), (265, 245, 245), (265, None, 265)]


def test_a_mornings_ratings_are_kept_and_stand_ins_are_not(sam):
    ratings = {"soreness": 2, "fatigue": 3, "injury": 4, "sleepQuality": 1, "sleepSecs": 25_200}
    sam.me.set_wellness(SAT, weight=71.5, restingHR=47, sportInfo=estimate(250), **ratings)
    sam.me.set_wellness(SUN, weight=71.5, restingHR=47, tempWeight=True, tempRestingHR=True)
    sam.me.set_wellness(SUN, soreness=0, fatigue=9)
    sam.reconcile()
    (saturday,) = sam.all(Wellness)
    assert saturday.model_dump(exclude_none=True, exclude={"id", "date", "ctl", "atl"}) == {
        **{"resting_hr": 47, "eftp": 250, "w_prime_j": 17_000.4, "weight_kg": 71.5},
        **{"sleep_s": 25_200, "sleep_quality": 1, "soreness": 2, "fatigue": 3, "injury": 4},
    }


def test_a_real_accounts_settings_leave_threshold_rides_unflattened(sam, reference_data):
    def recorded(name):
        return json.loads((reference_data / f"intervals-recorded/{name}.json").read_text())[0]

    def efforts(thresholds):
        asked = (
            RideRequest(zone="threshold", minutes=75, thresholds=thresholds, seed=n)
            for n in range(6)
        )
        return [compose(request).main for request in asked]

    sam.me.cycling = recorded("sport-settings")
    sam.me.set_wellness(SAT, sportInfo=recorded("wellness")["sportInfo"])
    sam.reconcile()
    thresholds = sam.context.profile(sam.id).thresholds
    assert model(sam) == (None, 17_461)
    assert efforts(thresholds) == efforts(Thresholds(ftp=thresholds.ftp))
