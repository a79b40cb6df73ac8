"""Shows a season in the terminal: its weeks as a chart, and each event's demands."""

from rich.text import Text

from engine.athlete.vocabulary import Priority
from engine.cli.common import console, printable, say
from engine.cli.views.week import clock, plain_table
from engine.jobs.week.plan import HORIZON_WEEKS
from engine.jobs.week.season import SeasonView
from engine.planning.preparedness import Preparedness
from engine.planning.week import Phase
from engine.training.dates import WEEK, day_label

_BAR_WIDTH = 10
_COLOURS = {
    Phase.BASE: "dodger_blue2",
    Phase.BUILD: "orange1",
    Phase.PEAK: "red3",
    Phase.TAPER: "green3",
    Phase.RECOVERY: "grey58",
}
_STATUS_STYLES = {"met": "green", "nearly": "yellow", "short": "bold red"}


def show_season(view: SeasonView, unchanged: SeasonView | None = None) -> None:
    """With `unchanged`, the view is a trial, and is compared with the season as it stands."""
    _show_weeks(view)
    for week in view.weeks:
        for race in week.races:
            morning = week.fitness[race.date.weekday()]
            say(
                f"{race.name} ({race.priority}), {day_label(race.date)}: "
                f"CTL {morning.ctl:.0f} and form {morning.form:+.0f} that morning."
            )
    earlier = {one.event.race.date: one for one in unchanged.events} if unchanged else {}
    for ready in view.events:
        _show_event(ready, earlier.get(ready.event.race.date))
    say("")
    if later := view.later_race:
        weeks = (later.date - view.weeks[0].week_start) // WEEK + 1
        reach = f" `--weeks {weeks}` reaches it." * (weeks <= HORIZON_WEEKS)
        say(f"{later.name} on {day_label(later.date)} comes after these weeks.{reach}")
    if unchanged:
        now, then = (_summary(one) for one in (view, unchanged))
        say(f"With the change: {now}. Without it: {then}.", "bold")
    say("CTL and form are at the end of each Sunday. This is a projection; nothing was stored.")


def _show_weeks(view: SeasonView) -> None:
    numbers = {"Time", "TSS", "CTL", "Form"}
    table = plain_table(
        "Week", "Phase", "Time", "TSS", "", "CTL", "Form", "Key rides", numbers=numbers
    )
    table.collapse_padding = True
    for column in table.columns[:-1]:
        column.no_wrap = True
    heaviest = max(1, *(week.ride_tss for week in view.weeks))
    block = "#" if console().options.ascii_only else "█"
    for week in view.weeks:
        bar = Text(block * round(_BAR_WIDTH * week.ride_tss / heaviest), _COLOURS[week.phase])
        end = week.fitness[-1]
        table.add_row(
            *(str(week.week_start), week.phase, clock(week.ride_minutes), str(week.ride_tss), bar),
            *(f"{end.ctl:.0f}", f"{end.form:+.0f}", printable(", ".join(week.key_rides))),
        )
    console().print(table)


def _show_event(ready: Preparedness, unchanged: Preparedness | None) -> None:
    say("")
    say(f"Will I be ready? {ready.title}", "bold")
    headings = ["The event", "Train to", "You reach", *["Unchanged"] * bool(unchanged)]
    table = plain_table("Demand", *headings, "", numbers=set(headings))
    before = {one.name: one.labels[-1] for one in unchanged.demands} if unchanged else {}
    for demand in ready.demands:
        status = Text(demand.status, _STATUS_STYLES[demand.status])
        compared = [before.get(demand.name, "")] * bool(unchanged)
        table.add_row(demand.name, *demand.labels, *compared, status)
    console().print(table)
    for line in (ready.verdict, *ready.notes):
        say(line)


def _summary(view: SeasonView) -> str:
    minutes = round(sum(week.training_minutes for week in view.weeks) / len(view.weeks))
    last = view.weeks[-1]
    if race := next((race for race in last.races if race.priority is Priority.A), None):
        ctl = last.fitness[race.date.weekday()].ctl
        return f"{clock(minutes)} a week, and CTL {ctl:.0f} before {race.name}"
    return f"{clock(minutes)} a week, and CTL {view.weeks[-1].fitness[-1].ctl:.0f} at the end"
