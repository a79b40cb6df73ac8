"""The page and the report file, as Chromium shows them."""

import datetime as dt
from dataclasses import replace
from pathlib import Path

import pytest

from engine.athlete.profile import CyclingPreferences, Race
from engine.athlete.routine import WeeklySession
from engine.jobs.monitoring.overview import athlete_overview
from engine.report.page import problem_page, training_page
from engine.report.wording import asked_rows
from engine.training.calendar import CalendarEntry
from engine.training.session import Session, Status
from engine.training.workout import Workout
from tests.dags.scheduler.coach import SPLIT_WORDS
from tests.store.samples import MONDAY, SANDBAG, athlete, day, gym_plan, ride_plan, workout

MARKUP = "\"'><img src=x onerror=alert(1)>{{ 7*7 }}`<script>`" + "W" * 80


@pytest.fixture
def show(browser):
    def opened(html, **options):
        page = browser.new_page(**options)
        page.set_content(html)
        return page

    yield opened
    for context in browser.contexts:
        context.close()


@pytest.fixture
def friday(context):
    """Alex's week so far: lifted with a change, rode a day late, skipped one, added one."""
    alex = athlete()
    context.store.save_athlete(alex.but(profile=alex.profile.but(cycling=CyclingPreferences())))
    context.store.save_exercises([SANDBAG])
    context.store.commit(
        "alex",
        save=[
            gym_plan().but(status=Status.COMPLETED),
            workout(),
            ride_plan("late", 1, status="completed", reasons=("It is your key ride.",)),
            Workout(id="a", date=day(2), sport="ride", tss=55, duration_s=3300, plan_id="late"),
            ride_plan("missed", 3, status="skipped"),
            Workout(id="b", date=day(3), sport="ride", name="Commute", tss=20, duration_s=1800),
            ride_plan("ahead", 5),
            CalendarEntry(id="h", date=day(6), last_day=day(9), kind="holiday", name="Skiing"),
        ],
    )
    return replace(context, now=dt.datetime.combine(day(4), dt.time(9), dt.UTC))


def text(page, selector):
    return [" ".join(found.split()) for found in page.locator(selector).all_inner_texts()]


def test_the_week_shows_what_was_planned_against_what_was_done(friday, show):
    page = show(training_page(friday))

    assert text(page, "h1") == ["4–10 January 2027"]
    assert text(page, ".totals dd")[0] == "75 of 150 TSS"
    assert text(page, ".days .badge") == ["✓ Done", "✓ Done", "✕ Skipped", "+ Extra"]
    assert text(page, ".days .entry") == ["Skiing Holiday"]
    assert "Done on Wed 6 Jan 55 min · 55 TSS (110% of the plan)" in text(page, ".outcome")
    assert "It is your key ride." in text(page, ".about p")
    assert "2 × 10:00 88–94% 220–235 W · 85–95 rpm" in text(page, ".steps tr")
    assert "Squat 8 reps at 40 kg; 6 reps at 40 kg; 4 reps at 40 kg 8 reps; 5 reps" in text(
        page, ".lifts tr"
    )
    assert "Something unmatched 30 sec" in text(page, ".lifts tr")
    assert "Create Sat 9 Jan Sweet spot not on the calendar yet" in text(page, ".changes tr")


def test_a_ride_is_drawn_in_the_colours_of_its_zones(friday, show):
    steps = show(training_page(friday)).locator(".session .profile").first.locator("polygon")

    blue, yellow = "rgb(59, 142, 240)", "rgb(227, 192, 43)"
    fills = steps.evaluate_all("steps => steps.map(step => getComputedStyle(step).fill)")
    assert fills == [blue, yellow, blue, yellow, blue]


def test_what_strava_hides_is_not_shown_as_nothing(friday, show):
    friday.store.commit("alex", save=[Workout(id="stub", date=day(2), sport="unknown")])

    assert text(show(training_page(friday)), ".totals dd")[0].startswith("? of 150 TSS")


@pytest.mark.parametrize(("scheme", "width"), [("light", 1280), ("dark", 880), ("dark", 340)])
def test_users_text_stays_text_and_never_widens_the_page(friday, show, scheme, width):
    alex = friday.athlete("alex")
    profile = alex.profile.but(events=(Race(name=MARKUP, date=day(5)),))
    friday.store.save_athlete(alex.but(problem=MARKUP, profile=profile))
    plan = ride_plan("ahead", 5, name=MARKUP, description=MARKUP, reasons=(MARKUP,))
    done = workout(plan_id=None).but(name=MARKUP, note=MARKUP)
    lifted = done.blocks[0].but(sets=(done.sets[2].but(exercise_name=MARKUP),))
    friday.store.commit(
        "alex", save=[plan.but(ride=plan.ride.but(name=MARKUP)), done.but(blocks=(lifted,))]
    )

    for html in (training_page(friday), training_page(friday, page=1), problem_page(MARKUP)):
        page = show(html, color_scheme=scheme, viewport={"width": width, "height": 800})
        assert "{{ 7*7 }}" in page.content()
        assert page.locator("img, script, [onerror]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") == width
        is_dark = page.evaluate("getComputedStyle(document.body).backgroundColor < 'rgb(2'")
        assert is_dark == (scheme == "dark")


def test_the_roster_says_who_needs_attention_and_why(friday, show):
    friday.store.save_athlete(athlete("zoe").but(problem="line 4: unknown key"))
    page = show(training_page(friday))

    assert text(page, ".athlete h3") == ["zoe", "alex"]
    assert text(page, ".athlete:first-child .urgent")[0] == "The profile cannot be read"
    assert page.locator(".athlete").first.get_attribute("href") == "?athlete=zoe&week=2027-01-04"


def test_the_roster_names_a_profile_that_has_never_been_readable(friday, project, show):
    (project / "config/athletes").mkdir(parents=True, exist_ok=True)
    (project / "config/athletes/cy.yaml").write_text("availability: [")

    assert "config/athletes/cy.yaml" in text(show(training_page(friday, page=1)), ".unread")[0]


def test_a_request_lists_only_what_changes_with_its_warnings():
    lines = [
        "unchanged  Tue 5 Jan   Tempo (60 min, 55 TSS): already on the calendar",
        "create     Sat 16 Jan  Long ride (180 min, 140 TSS): not on the calendar yet",
        "update     Sun 17 Jan  Easy (45 min, 25 TSS): the plan changed",
        "                       It did not reach Garmin.",
        "1 to create, 1 to update, 1 unchanged.",
    ]
    assert asked_rows(lines) == [
        ("create", "Sat 16 Jan", "Long ride (180 min, 140 TSS)"),
        ("update", "Sun 17 Jan", "Easy (45 min, 25 TSS): the plan changed"),
        ("", "", "It did not reach Garmin."),
    ]


def test_an_empty_store_says_what_to_do(context):
    assert "Nobody is here yet" in training_page(context)


@pytest.mark.parametrize("week", [dt.date(1970, 1, 1), MONDAY, dt.date(2200, 12, 31)])
def test_any_week_can_be_shown_for_an_athlete_with_no_plan(friday, week):
    zoe = athlete("zoe")
    friday.store.save_athlete(zoe.but(profile=zoe.profile.but(cycling=CyclingPreferences())))

    assert "This week has not been planned" in training_page(friday, "zoe", week)


def test_the_report_is_one_file_that_asks_for_nothing_else(cli, context, browser):
    week = cli("plan", "--json").json
    before = context.store.export()
    path = Path(cli("report", "--json").json["path"])
    page, requested = browser.new_page(), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(path.as_uri())

    assert path == context.environment.home / "reports" / "example" / "2027-01-04.html"
    assert requested == [path.as_uri()]
    assert text(page, ".session h3") == [session["name"] for session in week["sessions"]]
    assert text(page, ".totals dd b")[0] == str(week["ride_tss"] + week["fixed_tss"])
    assert page.locator("a:not([href^='#'])").count() == 0
    assert context.store.export() == before

    page.locator(".tile").last.click()
    assert text(page, ":target h3") == [week["sessions"][-1]["name"]]


def test_the_report_goes_where_it_is_asked_to_but_only_as_html(cli, project):
    result = cli("report", "--output", "week.html")
    assert "has no plan" in result.err
    assert "4–10 January 2027" in (project / "week.html").read_text("utf-8")

    assert cli("report", "--output", "athlete.yaml").code == 2
    assert not (project / "athlete.yaml").exists()


def test_the_athletes_own_sessions_show_with_their_name_and_load(context, show):
    alex = athlete()
    club = WeeklySession(name=MARKUP, days=["sat"], minutes=180, effort="hard", tss=195)
    context.store.save_athlete(alex.but(profile=alex.profile.but(weekly=(club,))))
    saturday = show(training_page(context, "alex", MONDAY)).locator(".days > li").nth(5)
    assert MARKUP in saturday.inner_text()
    assert "195 TSS" in saturday.inner_text()


def test_now_leads_to_today_even_when_only_next_week_is_planned(cli, context, show):
    cli("plan")

    for html in (training_page(context), training_page(context, page=1)):
        assert "week=2027-01-03" in show(html).get_by_text("Now", exact=True).get_attribute("href")


def test_only_what_was_ridden_is_drawn_as_ride_load(friday):
    run = Workout(id="run", date=day(1), sport="other", activity_type="Run", tss=70)
    friday.store.commit("alex", save=[run, ride_plan("unridden", 0, status="confirmed")])

    load = athlete_overview(friday, "alex", MONDAY).ride_tss_by_day
    assert [load[day(n)] for n in range(6)] == [0, 0, 55, 20, 0, 50]


def test_a_ride_cut_short_shows_the_time_that_was_ridden(friday, show):
    short = Workout(id="a", date=day(1), sport="ride", tss=18, duration_s=1200, plan_id="late")
    friday.store.commit("alex", save=[ride_plan("late", 1, status="partial"), short])

    assert "20 min · 18 TSS of " in text(show(training_page(friday)), ".tile.partial")[0]
    bar = show(training_page(friday, page=1)).locator(".bars .partial")
    assert bar.get_attribute("style") == "height: 14px"


def test_a_ride_edited_by_hand_loses_the_planners_role_and_reasons(friday, show):
    edited = ride_plan("ahead", 5, role="key", reasons=("Your main ride.",), hand_edited=True)
    friday.store.commit("alex", save=[edited])

    card = text(show(training_page(friday)), ".session")[-1].lower()
    assert "edited by hand" in card
    assert "key ride" not in card
    assert "main ride" not in card


def test_on_a_phone_the_tables_are_whole_and_no_word_or_target_is_split(cli, context, show):
    cli("plan")
    page = show(training_page(context), viewport={"width": 280, "height": 800})  # in Airflow

    assert page.locator("main").evaluate(SPLIT_WORDS) == []
    assert page.evaluate("document.documentElement.scrollWidth") == 280
    gyms = [plan.gym for plan in context.store.find(Session, "example") if plan.gym]
    blocks = [block for gym in gyms for block in gym.blocks]
    ramped = sum(len({one.exercise_id for one in block.sets if one.ramp_up}) for block in blocks)
    assert page.locator(".lifts small", has_text="Ramp up").count() == ramped
    doses = text(page, ".lifts tr.muted td:last-child")
    assert doses
    assert all(doses)
