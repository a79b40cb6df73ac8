"""An FTP of 250 beside rides that show 270, under each setting of `ftp_updates`."""

import datetime as dt
from dataclasses import replace

import pytest

from engine.athlete.vocabulary import Mode
from engine.delivery.diff import diff_lines
from engine.delivery.notes import Note
from engine.errors import TransientError
from engine.jobs.athletes.roster import resolve_athlete
from engine.jobs.calendar.deliver import StaleDiffError, apply_diff, dry_run, dry_run_withdrawal
from engine.jobs.calendar.reconcile import reconcile_athlete
from engine.jobs.monitoring.attention import concerns
from engine.model.power.protocols import threshold_test
from engine.training.dates import DAY, WEEK
from engine.training.session import Status
from tests.jobs.calendar.rig import MON, TUE, ride
from tests.model.riders import planned

SETTINGS, UPSERT = "PUT /sport-settings/Ride", "POST /events/bulk"


class Improver:
    def __init__(self, context, service, project):
        self.context, self.service, self.me, self.project = context, service, service.me, project
        self.set_profile("suggest")

    def set_profile(self, updates, more="", indoor=True):
        text = f"id: sam\ncycling: {{ftp_updates: {updates}, indoor: {indoor}}}\n{more}"
        (self.project / "athlete.yaml").write_text(text)
        resolve_athlete(self.context, None)

    def ride_hard(self, watts=284):
        for ago in (3, 10, 17):
            day = self.context.now.date() - ago * DAY
            self.me.add_activity(day, bests={1200: watts}, race=True, icu_ftp=250)

    def wait(self, days):
        self.context = replace(self.context, now=self.context.now + days * DAY)

    def dry_run(self, **options):
        reconcile_athlete(self.context, "sam")
        today = self.context.now.date()
        return dry_run(self.context, "sam", today, today + WEEK, **options)

    def apply(self, diff):
        return apply_diff(self.context, "sam", diff.id)

    def deliver(self):
        return self.apply(self.dry_run())

    def withdraw(self):
        return self.apply(dry_run_withdrawal(self.context, "sam"))

    @property
    def notes(self):
        return [event for event in self.me.events.values() if event["category"] == "NOTE"]

    @property
    def settings_written(self):
        return [request for request in self.service.writes if request.route == SETTINGS]


@pytest.fixture
def sam(intervals, context, project):
    improver = Improver(context, intervals, project)
    improver.ride_hard()
    return improver


@pytest.fixture
def auto(sam):
    sam.set_profile("auto")
    return sam


def test_a_suggestion_is_one_note_however_the_estimate_wanders(sam):
    diff = sam.dry_run()
    assert (diff.changes, sam.service.writes) == ((), [])
    assert "Raise your FTP from 250 to 268 W" in diff.warnings[0]
    assert sam.apply(diff).summary == "1 note created"
    for days in (0, 1, 3):
        sam.wait(days)
        assert not sam.dry_run().writes
    [note] = sam.notes
    assert (note["start_date_local"][:10], sam.me.ftp) == (str(MON), 250)
    assert "250 to 268 W" in note["name"]


def test_a_deleted_note_stays_deleted(sam):
    sam.deliver()
    sam.me.remove(sam.notes[0])
    for days in (0, 3):
        sam.wait(days)
        sam.deliver()
    assert sam.notes == []


@pytest.mark.parametrize(("days", "left"), [(1, 0), (2, 1)])
def test_a_note_that_no_longer_holds_is_removed_unless_it_is_past(sam, days, left):
    sam.deliver()
    sam.me.ftp = 270
    sam.wait(days)
    sam.deliver()
    assert len(sam.notes) == left


def test_a_note_is_withdrawn_and_sent_again_until_the_athlete_writes_in_it(sam):
    sam.me.rewrite_text = str.upper
    sam.deliver()
    assert (sam.withdraw().summary, sam.notes) == ("1 note deleted", [])
    sam.deliver()
    sam.me.edit(sam.notes[0], description="After the race")
    sam.withdraw()
    assert len(sam.notes) == 1


@pytest.mark.parametrize("fault", ["lost", "drop", "empty", 500])
def test_a_failed_upload_leaves_one_note(sam, fault):
    sam.service.fail(fault, on=UPSERT)
    assert (sam.deliver().problems, len(sam.notes)) == ((), 1)


def test_a_note_is_not_doubled_after_an_empty_reply_or_a_lost_store(sam):
    sam.deliver()
    sam.service.fail("empty", on="GET /events", times=2)
    sam.deliver()
    sam.context.store.commit("sam", delete=sam.context.store.find(Note, "sam"))
    sam.wait(1)
    sam.deliver()
    assert len(sam.service.writes) == 1


def test_a_note_that_was_never_sent_moves_on_with_the_days(sam):
    late = sam.dry_run()
    sam.wait(3)
    assert "was not created" in sam.apply(late).problems[0]
    sam.deliver()
    assert [note["start_date_local"][:10] for note in sam.notes] == ["2027-01-07"]


def test_any_stored_note_goes_up_with_the_sessions_in_one_request(sam):
    sam.set_profile("off")
    reply = Note(id="reply-7", date=TUE, name="Got it", text="Tuesday is shorter.")
    sam.context.store.commit("sam", save=[reply, ride(TUE, athlete="sam")])
    assert sam.dry_run(only=[]).notes == ()
    assert sam.deliver().summary == "1 created, 1 note created"
    assert ([note["name"] for note in sam.notes], len(sam.service.writes)) == (["Got it"], 1)


def test_auto_writes_the_ftp_once_and_only_from_the_diff(auto):
    diff = auto.dry_run()
    assert "FTP from 250 to 268 W" in diff_lines(diff)[0]
    assert auto.me.ftp == 250
    assert auto.apply(diff).summary == auto.apply(diff).summary == "FTP set to 268 W"
    auto.wait(1)
    auto.deliver()
    assert (auto.me.ftp, auto.notes, len(auto.settings_written)) == (268, [], 1)


@pytest.mark.parametrize(("indoor", "ftp", "indoor_ftp"), [(True, 265, 250), (False, 250, 235)])
def test_the_two_ftps_keep_their_gap(sam, indoor, ftp, indoor_ftp):
    sam.set_profile("auto", indoor=indoor)
    sam.me.ftp, sam.me.indoor_ftp = ftp, indoor_ftp
    sam.deliver()
    assert (sam.me.ftp, sam.me.indoor_ftp) == (ftp + 18, indoor_ftp + 18)


def test_a_change_by_hand_makes_the_diff_stale_and_stands(auto):
    auto.context.store.commit("sam", save=[ride(TUE, athlete="sam")])
    diff = auto.dry_run()
    auto.me.ftp = 240
    with pytest.raises(StaleDiffError, match="240 W now"):
        auto.apply(diff)
    assert auto.service.writes == []
    auto.wait(1)
    auto.deliver()
    assert auto.me.ftp == 240


def test_an_ftp_that_was_put_back_is_not_written_again(auto):
    diff = auto.dry_run()
    auto.apply(diff)
    auto.me.ftp = 250
    with pytest.raises(StaleDiffError):
        auto.apply(diff)
    auto.wait(20)
    auto.ride_hard()
    auto.deliver()
    assert auto.me.ftp == 250


@pytest.mark.parametrize(("fault", "writes"), [("lost", 1), ("drop", 2), ("empty", 2)])
def test_a_failed_write_is_sent_again_only_if_it_did_not_land(auto, fault, writes):
    auto.service.fail(fault, on=SETTINGS)
    assert auto.deliver().summary == "FTP set to 268 W"
    assert (auto.me.ftp, len(auto.settings_written)) == (268, writes)


def test_an_ftp_that_cannot_be_written_holds_up_no_session(auto):
    auto.context.store.commit("sam", save=[ride(TUE, athlete="sam")])
    diff = auto.dry_run()
    auto.service.fail(500, on=SETTINGS, times=3)
    with pytest.raises(TransientError, match="could not be confirmed"):
        auto.apply(diff)
    assert len(auto.me.ours) == 1
    auto.service.fail(422, on=SETTINGS)
    assert "was not made" in auto.apply(diff).problems[0]
    assert (auto.apply(diff).problems, auto.me.ftp) == ((), 268)


def test_a_stated_ftp_is_only_questioned(auto):
    diff = auto.dry_run()
    auto.set_profile("auto", "thresholds: {ftp: 250}")
    with pytest.raises(StaleDiffError):
        auto.apply(diff)
    auto.deliver()
    assert auto.me.ftp == 250
    assert "thresholds.ftp" in auto.notes[0]["description"]


def test_a_heart_rate_test_sets_the_lthr_once(intervals, context, project):
    sam, day = Improver(context, intervals, project), dt.date(2027, 1, 1)
    sam.set_profile("auto")
    test = threshold_test(Mode.HR)
    laps = [(step.duration_s, None, 172 if step.mid_pct > 90 else 130) for step in test.steps]
    sam.me.add_activity(day, load=70, laps=laps, average_heartrate=150, icu_rpe=10)
    context.store.commit("sam", save=[planned(day, test, Status.CONFIRMED)])
    sam.deliver()
    assert sam.me.lthr == 172
    sam.me.lthr = 165
    sam.deliver()
    assert sam.me.lthr == 165


@pytest.mark.parametrize(("updates", "told"), [("suggest", True), ("auto", True), ("off", False)])
def test_doctor_and_the_page_tell_of_it_unless_it_is_off(sam, cli, updates, told):
    sam.set_profile(updates)
    assert sam.dry_run().writes is told
    found = concerns(sam.context, sam.context.athlete("sam"))
    assert any("268 W" in concern.what for concern in found) is told
    [check] = [one for one in cli("doctor", "--json").json["checks"] if one["name"] == "thresholds"]
    assert check["health"] == ("warning" if told else "ok")


def test_the_json_keeps_these_writes_beside_the_sessions(auto, cli):
    shown = cli("deliver", "--json").json
    assert all(change["session_id"].startswith("sam-") for change in shown["changes"])
    assert [(c["key"], c["before"], c["after"]) for c in shown["thresholds"]] == [("ftp", 250, 268)]
    assert (shown["calendar_notes"], auto.service.writes) == ([], [])
