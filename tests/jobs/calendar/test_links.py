import pytest

from engine.athlete.profile import Athlete, Profile
from engine.jobs.calendar.deliver import StaleDiffError
from engine.jobs.calendar.links import WrongCalendarError
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.training.session import Origin, Status
from tests.jobs.calendar.rig import FRI, TUE, ride


def deliver_for(rig, athlete_id):
    rig.athlete = athlete_id
    rig.plan(ride(TUE, athlete=athlete_id))
    return rig.deliver()


def test_a_coachs_key_and_an_own_key_each_reach_the_right_calendar(rig):
    coached, own = rig.service.add_account("i2", coached="WRITE"), rig.service.add_account("i3")
    rig.enrol("bo", "i2")
    rig.enrol("cy")
    rig.variables["INTERVALS_API_KEY_CY"] = own.key
    for athlete_id, account in {"alex": rig.calendar, "bo": coached, "cy": own}.items():
        deliver_for(rig, athlete_id)
        assert [e["external_id"] for e in account.ours] == [f"microcycle:{athlete_id}-{TUE}-ride"]


@pytest.mark.parametrize("athlete_id", ["alex", "bo"])
def test_a_roster_left_at_athlete_id_0_is_refused_before_any_write(rig, athlete_id):
    rig.enrol("bo")
    with pytest.raises(WrongCalendarError, match="both lead to"):
        deliver_for(rig, athlete_id)
    assert not rig.service.writes


@pytest.mark.parametrize("account_id", ["0", "i1"])
def test_a_newcomer_cannot_take_a_calendar_in_use(rig, delivered, account_id):
    rig.enrol("bo", account_id)
    with pytest.raises(WrongCalendarError):
        deliver_for(rig, "bo")
    rig.athlete = "alex"
    rig.plan(ride(FRI))
    assert rig.deliver().summary == "1 created"


def test_a_file_that_was_only_tried_out_claims_no_calendar(rig, week):
    (rig.folder / "trial.yaml").touch()
    rig.store.save_athlete(Athlete(profile=Profile(id="trial"), source="trial.yaml"))
    assert rig.deliver().summary == "4 created"


def test_a_renamed_athlete_adopts_their_events_and_the_old_name_loses_the_calendar(rig, delivered):
    (rig.folder / "config/athletes/alex.yaml").unlink()
    rig.enrol("alexandra")
    assert deliver_for(rig, "alexandra").applied == ()
    assert [plan.origin for plan in rig.plans()] == [Origin.ADOPTED] * 4
    rig.enrol("alex")
    with pytest.raises(WrongCalendarError):
        deliver_for(rig, "alex")


def test_a_key_that_now_opens_another_account_changes_nothing(rig, delivered):
    rig.variables["INTERVALS_API_KEY"] = rig.service.add_account("i2").key
    before = rig.plans()
    for job in (rig.deliver, lambda: reconcile_athlete(rig.context, "alex")):
        with pytest.raises(WrongCalendarError, match="account i2, but their calendar is i1"):
            job()
    assert (rig.plans(), rig.service.writes) == (before, [])


def test_a_new_key_for_the_same_account_carries_on(rig, delivered):
    rig.variables["INTERVALS_API_KEY"] = rig.calendar.key = "a-new-key"
    assert rig.actions() == ["unchanged"] * 4


def test_naming_another_account_delivers_there_afresh_and_cancels_nothing(rig, delivered):
    new = rig.service.add_account("i2", coached="WRITE")
    rig.enrol("alex", "i2")
    assert rig.deliver().summary == "4 created"
    assert len(new.ours) == len(rig.calendar.ours) == 4
    assert {plan.status for plan in rig.plans()} == {Status.CONFIRMED}


def test_a_diff_is_not_applied_to_another_account(rig, week):
    diff = rig.dry_run()
    rig.service.add_account("i2", coached="WRITE")
    rig.enrol("alex", "i2")
    with pytest.raises(StaleDiffError, match="account i1, so nothing"):
        rig.apply(diff)


def test_neither_the_key_nor_the_e_mail_address_is_stored(rig, delivered):
    reconcile_athlete(rig.context, "alex")
    stored = repr(list(rig.store.export()))
    assert "i1" in stored
    assert rig.service.key not in stored
    assert "@example.com" not in stored
