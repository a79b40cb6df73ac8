from engine.app.environment import read_environment
from engine.jobs.monitoring.alerts import failure_alert, send_alert, summary_alert
from engine.jobs.monitoring.outcomes import Outcome, Result, RunReport
from tests.dags.support import AlertSink

ALERT = failure_alert("weekly_plan", ["ann: The key was refused. Make a new one."], "the UI")


def test_an_alert_says_who_why_and_what_to_do():
    with AlertSink() as sink:
        send_alert(read_environment({"MICROCYCLE_ALERT_URLS": sink.url}), ALERT)
    [alert] = sink.alerts
    assert (alert["title"], alert["type"]) == ("Microcycle: weekly_plan failed", "failure")
    assert alert["message"].startswith("ann: The key was refused. Make a new one.\n")


def test_a_bad_address_stops_no_other_and_is_logged_without_its_token(caplog):
    with AlertSink() as gone:
        pass
    with AlertSink() as sink:
        urls = f"nonsense://t0ken {gone.url} {sink.url}"
        send_alert(read_environment({"MICROCYCLE_ALERT_URLS": urls}), ALERT)
    assert len(sink.alerts) == 1
    assert [message[:9] for message in caplog.messages] == ["Address 1", "Address 2"]
    assert "t0ken" not in caplog.text


def test_a_long_summary_is_cut_short_with_those_who_need_attention_first():
    fine = [Outcome(athlete_id=f"a{n}", result=Result.UPLOADED) for n in range(100)]
    report = RunReport(outcomes=(*fine, Outcome(athlete_id="zoe").failed("No access.")))
    alert = summary_alert(report)
    assert alert.lines[:2] == ("1 failed, 100 uploaded", "zoe: No access.")
    assert (alert.lines[-1], alert.kind) == ("and 61 more", "warning")
