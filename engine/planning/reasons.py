"""Says why a week and each of its sessions are as they are."""

import datetime as dt

from engine.athlete.vocabulary import Priority
from engine.cycling.composer.dose import work_seconds
from engine.cycling.composer.harder import changes
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning.curve import has_history
from engine.planning.doses import Move, NextDose
from engine.planning.fitness import weekly_tss
from engine.planning.frame import Frame
from engine.planning.season import Outlook
from engine.planning.week import Limit, Phase
from engine.strength.request import Effort
from engine.training.dates import DAY, day_label
from engine.training.session import Role

_TRAINS = {
    Zone.TEMPO: "aerobic strength at a low cost in fatigue",
    Zone.SWEET_SPOT: "the power you can hold for a long time",
    Zone.THRESHOLD: "your threshold",
    Zone.VO2MAX: "your aerobic ceiling",
    Zone.ANAEROBIC: "the surges of racing",
}
_LIFTING = {
    Effort.BUILD: "Lifting builds strength in this phase.",
    Effort.MAINTAIN: "Fewer sets at the same weights keep your strength while the race nears.",
    Effort.LIGHT: "Light lifting for a recovery week: keep the movements and shed the fatigue.",
}
_LIMITS: dict[Limit, str] = {
    "time": "your hours are the limit, so the progress is in the key rides",
    "long_ride": "rides grow in length only a step at a time",
    "form": "more would take your form too near the floor",
    "ramp": "more would raise your fitness faster than the ramp limit",
    "calendar": "days that are gone, lost or kept easy are not made up",
}


def key_ride(outlook: Outlook, dose: NextDose, ride: Ride) -> tuple[str, ...]:
    work = _work_minutes(ride)
    if outlook.phase is Phase.TAPER:
        return (f"The taper keeps the intensity and cuts the work, to {work} minutes in the zone.",)
    purpose = f"{outlook.phase.capitalize()} phase key ride, for {_TRAINS[ride.zone]}."
    if dose.last is None:
        return (
            purpose,
            f"It starts the {ride.zone.label} progression at {work} minutes in the zone.",
        )
    before = _work_minutes(dose.last)
    if dose.move is Move.ADVANCE:
        harder = [change.message for change in changes(dose.last, ride)[0]]
        change = harder[0][0].lower() + harder[0][1:] if harder else f"{work} minutes in the zone."
        return purpose, f"It is the next step from {dose.last.name}: {change}"
    if work_seconds(ride) < work_seconds(dose.last):
        return (
            purpose,
            f"It steps back from {before} to {work} minutes in the zone, because {dose.why}.",
        )
    return purpose, f"It holds at {work} minutes in the zone, because {dose.why}."


def easy_ride(frame: Frame, outlook: Outlook, date: dt.date, role: Role) -> tuple[str, ...]:
    situation = frame.situation
    if role is Role.OPENERS:
        race = situation.next_race(date, *Priority)
        return (f"A few short efforts wake the legs for {race.name if race else 'the race'}.",)
    if caution := frame.day(date).caution:
        return (f"Kept short and easy, because {caution.reason}.",)
    if role is Role.RECOVERY:
        return ("An easy spin to loosen the legs without adding fatigue.",)
    if outlook.phase is Phase.RECOVERY:
        return ("Recovery week: easy riding while the last weeks' work sinks in.",)
    if outlook.phase is Phase.TAPER:
        return ("Easy riding keeps your rhythm while the taper sheds fatigue.",)
    if role is Role.LONG:
        return (
            "The week's long ride builds endurance. Keep it conversational, and eat as you go.",
        )
    return ("Easy volume builds your aerobic base and leaves you fresh for the key rides.",)


def lift(frame: Frame, date: dt.date, effort: Effort, spared: bool, rides: bool) -> tuple[str, ...]:
    """`rides` says that the day also holds a ride."""
    if caution := frame.day(date).caution:
        return (f"Kept light, because {caution.reason}.",)
    said = [_LIFTING[effort]]
    if spared:
        said.append("It spares the legs, to keep them fresh for the sessions around it.")
    if rides:
        said.append("Ride first, and leave six hours before you lift if you can.")
    return tuple(said)


def week_notes(
    frame: Frame, outlook: Outlook, target_tss: int, ride_tss: int, limit: Limit | None
) -> tuple[str, ...]:
    situation = frame.situation
    notes = [_headline(frame, outlook)]
    if limit:
        notes.append(f"Your fitness would allow about {target_tss} TSS, but {_LIMITS[limit]}.")
    holding_tss = weekly_tss(frame.start.ctl, 0)
    if limit == "time" and ride_tss + sum(one.tss for one in frame.fixed) < holding_tss:
        notes.append(
            f"CTL will drift down: holding it takes about {holding_tss:.0f} TSS a week. "
            "A longer day or one more ride would help."
        )
    if situation.profile.cycling and not has_history(situation):
        if any(plan.role is Role.KEY and plan.date < situation.today for plan in situation.plans):
            notes.append(
                "No rides are known, so load and key rides hold. To progress, "
                "connect intervals.icu or report rides with `microcycle log`."
            )
        elif situation.profile.starting_ctl is None:
            notes.append(
                "No rides are known yet, so it starts gently. Set starting_ctl if you are fitter."
            )
    elif min(state.form for state in frame.project(())) <= situation.form_floor:
        notes.append("Your own training takes form below the floor, so little is added around it.")
    for race in (one.race for one in frame.fixed if one.race):
        if race.priority is Priority.B:
            notes.append(
                f"The days before {race.name} on {day_label(race.date)} are a short taper."
            )
    if areas := situation.profile.injured_areas(frame.monday):
        named = ", ".join(sorted(area.replace("_", " ") for area in areas))
        notes.append(f"Training works around your injury ({named}). Stop anything that hurts.")
    return tuple(notes)


def _headline(frame: Frame, outlook: Outlook) -> str:
    race = outlook.race
    if outlook.overreached:
        return (
            f"Your form starts at {frame.start.form:.0f}, below the floor, so this week eases off."
        )
    if race and race is outlook.after_race:
        return (
            f"{race.name} is on {day_label(race.date)}, and the rest of the week recovers from it."
        )
    if outlook.phase is Phase.RECOVERY:
        after = outlook.after_race.name if outlook.after_race else "the last block"
        return f"A recovery week after {after}: less riding, no intervals and light lifting."
    if race and outlook.phase is Phase.TAPER:
        return f"Tapering for {race.name} on {day_label(race.date)}."
    if frame.situation.is_lead_in(frame.monday):
        return "The end of this week leads in to the next, with no intervals."
    headline = f"Loading week {outlook.block_week} of this block"
    if race:
        weeks = (race.date - frame.monday) // (7 * DAY)
        return f"{headline}, {weeks} weeks before {race.name}."
    return f"{headline}."


def _work_minutes(ride: Ride) -> str:
    return f"{round(work_seconds(ride) / 30) / 2:g}"
