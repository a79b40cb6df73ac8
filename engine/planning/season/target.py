"""What the season asks of one week. The week's search knows the season only through this."""

from dataclasses import dataclass, replace

from engine.athlete.profile import CyclingPreferences, Race
from engine.athlete.vocabulary import BodyArea, Level, Priority
from engine.cycling.zones import Zone
from engine.planning.diary import Diary
from engine.planning.lifts import effort_in
from engine.planning.season import load
from engine.planning.season.figures import Emphasis
from engine.planning.season.phases import Outlook, outlook
from engine.planning.week import Phase
from engine.strength.request import Effort
from engine.training.calendar import CalendarEntry, EntryKind
from engine.training.dates import DAY, WEEK, day_label, monday_of

_LEG_AREAS = {BodyArea.HIP, BodyArea.HAMSTRING, BodyArea.KNEE, BodyArea.ANKLE}


@dataclass(frozen=True, kw_only=True)
class WeekTarget:
    """Counts and loads are for the whole week, the athlete's own sessions included."""

    phase: Phase
    block: int
    block_week: int
    why: tuple[str, ...]
    race: Race | None
    """The A race being prepared for."""
    lifts: int
    effort: Effort
    loading: bool = False
    """Whether it sets out to raise fitness."""
    tss: int = 0
    least_tss: int = 0
    """What a taper keeps, races apart, whatever that does to race form."""
    ride_minutes: int | None = None
    """Set when the athlete asked for a time, which then binds in place of the load."""
    race_form: float | None = None
    """Sought on the morning of `race`, once that is near enough to size rides for."""
    rides: int = 0
    key_zones: tuple[Zone, ...] = ()
    """Most important first."""
    long_ride: bool = False
    longest_minutes: int = 0


def week_target(diary: Diary) -> WeekTarget:
    situation = diary.situation
    view, cycling = outlook(situation, diary.monday, diary.start.form), situation.profile.cycling
    target = WeekTarget(
        phase=view.phase,
        block=view.block,
        block_week=view.block_week,
        why=(_headline(diary, view),),
        race=view.race,
        lifts=_lifts(diary, view),
        effort=effort_in(view.phase),
    )
    if cycling is None:
        return target
    figures = situation.figures.season.load
    tss, least_tss = load.weekly_load(diary, view, cycling, figures)
    full_taper = view.phase is Phase.TAPER and diary.start.ctl >= figures.full_taper_ctl
    has_b_race = any(one.race and one.race.priority is Priority.B for one in diary.fixed)
    target = replace(
        target,
        loading=view.phase.is_loading and not has_b_race,
        tss=round(tss),
        least_tss=round(least_tss),
        race_form=load.race_form(diary, view, figures),
        rides=cycling.rides_per_week,
        key_zones=_key_zones(diary, view, cycling, full_taper),
        long_ride=(view.phase.is_loading or full_taper) and cycling.rides_per_week > 1,
        longest_minutes=load.longest_minutes(diary, view, cycling, figures),
    )
    stated = _stated_target(diary)
    return _as_stated(diary, target, stated) if stated else target


def _as_stated(diary: Diary, target: WeekTarget, stated: CalendarEntry) -> WeekTarget:
    """The athlete's target is for riding, so their other sports come on top of it."""
    minutes = None if stated.tss else round((stated.duration_s or 0) / 60)
    per_hour = diary.situation.figures.season.load.tss_per_stated_hour
    tss = stated.tss or (minutes or 0) / 60 * per_hour
    asked = f"{minutes / 60:.3g} hours" if minutes else f"{tss:.0f} TSS"
    return replace(
        target,
        why=(*target.why, f"It follows your calendar's target of {asked}, within the rules."),
        tss=round(tss + sum(one.tss for one in diary.fixed if not one.is_ride)),
        least_tss=0,
        ride_minutes=minutes,
        race_form=None,
    )


def _stated_target(diary: Diary) -> CalendarEntry | None:
    targets = (entry for entry in diary.situation.entries if entry.kind is EntryKind.TARGET)
    return next((entry for entry in targets if monday_of(entry.date) == diary.monday), None)


def _key_zones(
    diary: Diary, view: Outlook, cycling: CyclingPreferences, full_taper: bool
) -> tuple[Zone, ...]:
    ctl, rides = diary.start.ctl, cycling.rides_per_week
    emphasis = diary.situation.figures.season.emphasis
    if view.phase is Phase.RECOVERY or view.camp or diary.situation.is_lead_in(diary.monday):
        return ()
    by_phase = {
        Phase.BASE: emphasis.base,
        Phase.BUILD: emphasis.build[cycling.goal][view.block % 2],
    }
    zones = by_phase.get(view.phase, emphasis.peak[cycling.goal])
    if cycling.level is Level.BEGINNER:
        only_tempo = view.phase is Phase.BASE and ctl < emphasis.beginner_sweet_spot_ctl
        zones = (Zone.TEMPO,) if only_tempo else (zones[0], Zone.TEMPO)
    hardest = _hardest_zone(diary, view, cycling.level, emphasis)
    zones = tuple(dict.fromkeys(min(zone, hardest, key=tuple(Zone).index) for zone in zones))
    count = 1 if rides <= 2 or ctl < emphasis.second_key_ctl else 2
    if view.phase is Phase.TAPER and not full_taper:
        count = 1
    elif rides >= emphasis.third_key_rides and ctl >= emphasis.third_key_ctl:
        count = 3
    return zones[:count]


def _hardest_zone(diary: Diary, view: Outlook, level: Level, emphasis: Emphasis) -> Zone:
    """Intensity is earned: a break, a small base, a new rider or a hurt leg caps it."""
    situation, ctl = diary.situation, diary.start.ctl
    rode_before = any(workout.sport == "ride" for workout in situation.workouts)
    is_back = rode_before and situation.had_a_break(diary.monday - 2 * WEEK, diary.monday - DAY)
    if ctl < emphasis.tempo_only_ctl and view.phase is Phase.BASE:
        return Zone.TEMPO
    if is_back or ctl < emphasis.second_key_ctl:
        return Zone.SWEET_SPOT
    is_hurt = situation.profile.injured_areas(diary.monday) & _LEG_AREAS
    return Zone.THRESHOLD if level is Level.BEGINNER or is_hurt else Zone.ANAEROBIC


def _lifts(diary: Diary, view: Outlook) -> int:
    """Once a week keeps strength while racing nears (Rønnestad 2010)."""
    strength = diary.situation.profile.strength
    if strength is None:
        return 0
    if view.phase in (Phase.PEAK, Phase.TAPER) or view.after_race:
        return min(strength.days_per_week, max(1, strength.days_per_week // 2))
    return strength.days_per_week


def _headline(diary: Diary, view: Outlook) -> str:
    race = view.race
    if view.camp:
        return f"{view.camp.name} is this block's overload: long, steady days between rest."
    if view.overreached:
        form = diary.start.form
        return f"Your form starts at {form:.0f}, below the floor, so this week eases off."
    if race and race is view.after_race:
        when = day_label(race.date)
        return f"{race.name} is on {when}, and the rest of the week recovers from it."
    if view.phase is Phase.RECOVERY:
        cause = view.after_race or view.after_camp
        after = cause.name if cause else "the last block"
        lifting = ", and light lifting" if diary.situation.profile.strength else ""
        return f"A recovery week after {after}: less riding, no intervals{lifting}."
    if race and view.phase is Phase.TAPER:
        return f"Tapering for {race.name} on {day_label(race.date)}."
    if diary.situation.is_lead_in(diary.monday):
        return "The end of this week leads in to the next, with no intervals."
    headline = f"Loading week {view.block_week} of this block"
    if race:
        return f"{headline}, {(race.date - diary.monday) // WEEK} weeks before {race.name}."
    return f"{headline}."
