import pytest

from engine.training.session import IllegalStatusChangeError, Sport, Status, new_plan_id
from tests.planning.athletes import TUE, ride


def test_ids_are_derived_and_never_reused():
    first = new_plan_id("rider", TUE, Sport.RIDE)
    assert first == "rider-2027-01-05-ride"
    assert new_plan_id("rider", TUE, Sport.RIDE, {first}) == "rider-2027-01-05-ride-2"


@pytest.mark.parametrize("status", [Status.COMPLETED, Status.SKIPPED, Status.CANCELLED])
def test_the_athletes_verdict_is_final(status):
    settled = ride(TUE).changed_by_athlete(status)
    with pytest.raises(IllegalStatusChangeError, match=f"is {status}"):
        settled.changed_by_athlete(Status.PARTIAL)


def test_the_athlete_may_correct_what_reconciling_inferred():
    inferred = ride(TUE).but(status=Status.SKIPPED, settled_by="reconcile")
    assert inferred.changed_by_athlete(Status.COMPLETED).settled_by == "athlete"
