"""What the season asks of one week. The week's search knows the season only through this."""

from dataclasses import dataclass, field, replace

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Priority
from engine.cycling.zones import Zone
from engine.planning.diary import Diary
from engine.planning.gym_season import gym_week, mainly_lifts
from engine.planning.lifts import effort_in
from engine.planning.season import loads
from engine.planning.season.block_outlook import BlockOutlook, block_outlook
from engine.planning.season.demands import Stimulus
from engine.planning.season.emphasis import WeekWork, leading_event, work_of_week
from engine.planning.season.events import TargetEvent
from engine.planning.season.headlines import why_this_week
from engine.planning.season.lifting import gym_days
from engine.planning.season.outline import (
    A_STEP_AT_A_TIME,
    BEHIND_YOU,
    SeasonWeek,
    is_long_event,
    normal_tss,
    plan_season,
    usual_tss,
)
from engine.planning.season.outlook import Outlook
from engine.planning.season.reach import one_longer_ride
from engine.planning.season.room import beside_the_long_ride
from engine.planning.summary import by_length
from engine.planning.week import Phase
from engine.strength.request import Effort
from engine.training.calendar import CalendarEntry
from engine.training.dates import WEEK

_ALL_DAY_MINUTES = 360  # ours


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
    event: TargetEvent | None = None
    """The one that shapes its rides."""
    key_rides: tuple[Stimulus, ...] = ()
    """Most important first, and each in a zone of its own."""
    long_ride: bool = False
    long_work: Stimulus | None = None
    touch: Stimulus | None = None
    """A little high intensity, for one easy ride."""
    long_minutes: int = 0
    """The long ride grows this far before the other rides do."""
    longest_minutes: int = 0
    why_no_longer: str = field(default=A_STEP_AT_A_TIME, repr=False)
    beside_the_long_ride_minutes: int | None = field(default=None, repr=False)
    keeps_its_hours: bool = field(default=False, repr=False)
    """An easier week that only has less hard work."""
    most_minutes: float | None = field(default=None, repr=False)
    """Of our rides in an easier week, whose load would otherwise fall by its pace alone."""
    ends_block: bool = field(default=False, repr=False)
    """A recovery week follows."""
    longer_ride_minutes: int = field(default=0, repr=False)
    """What the athlete is asked to find the time for, once."""
    outlook: BlockOutlook | None = field(default=None, repr=False)
    """For the notes alone, so it is no part of the aim that a stored week is compared with."""

    @property
    def cuts_doses(self) -> bool:
        """A taper and an easier week keep the intensity, with less of it."""
        return not self.block_week

    @property
    def winds_down(self) -> bool:
        return self.why_no_longer == BEHIND_YOU

    @property
    def longest_other_minutes(self) -> int:
        """What an all-day event's long ride sheds before the taper is not made up elsewhere."""
        if self.winds_down and self.event and self.event.minutes >= _ALL_DAY_MINUTES:
            return self.longest_minutes // 2
        return self.longest_minutes - 15 * self.long_ride

    @property
    def key_zones(self) -> tuple[Zone, ...]:
        return tuple(work.zone for work in self.key_rides)

    def work_in(self, zone: Zone) -> Stimulus:
        return next((work for work in self.key_rides if work.zone is zone), Stimulus(zone))


def week_target(diary: Diary) -> WeekTarget:
    situation = diary.situation
    season, cycling = plan_season(situation, diary.start), situation.profile.cycling
    week, view = season[0], season[0].view
    event = leading_event(situation, view)
    target = WeekTarget(
        phase=view.phase,
        block=view.block,
        block_week=view.block_week,
        why=tuple(why_this_week(diary, season, event)),
        race=view.race,
        lifts=gym_days(situation, view),
        effort=_gym_effort(diary, view),
        ends_block=any(later.view.phase is Phase.RECOVERY for later in season[1:2]),
    )
    if cycling is None:
        return target
    work = work_of_week(diary, week, event, cycling)
    is_first_taper = view.phase is Phase.TAPER and bool(view.weeks_out)
    target = replace(
        target,
        loading=bool(view.block_week) and not week.room.has_race(Priority.B),
        tss=round(_aimed_tss(diary, week)),
        least_tss=round(_least_tss(diary, week)),
        race_form=_race_form(diary, view),
        rides=cycling.rides_per_week,
        event=event,
        key_rides=work.key_rides,
        long_ride=(view.phase.is_loading or is_first_taper)
        and _has_a_long_ride(diary, event, work),
        long_work=work.long_ride,
        touch=work.touch,
        long_minutes=round(week.load.long_minutes) * is_long_event(situation, event),
        longest_minutes=week.longest_minutes,
        why_no_longer=week.why_no_longer,
        beside_the_long_ride_minutes=beside_the_long_ride(situation, diary.monday, diary.start.ctl),
        keeps_its_hours=view.is_easier and not (week.sheds_hours or week.room.races),
        most_minutes=_most_minutes(diary, week),
        longer_ride_minutes=one_longer_ride(diary, season),
        outlook=block_outlook(diary, season),
    )
    stated = diary.stated_target
    return _as_stated(diary, target, stated) if stated else target


def _has_a_long_ride(diary: Diary, event: TargetEvent | None, work: WeekWork) -> bool:
    """Of a lifter's two rides, the key one has the longest day, unless that is really long."""
    situation = diary.situation
    rides = situation.profile.cycling.rides_per_week if situation.profile.cycling else 0
    is_for_muscle = situation.lifts_most_days and situation.lifts_for_muscle
    is_spare = is_for_muscle and not (event or work.long_ride or is_long_event(situation, event))
    is_spare &= (
        max(day.free_minutes for day in diary.days) < situation.figures.hardness.long_minutes
    )
    return rides > 1 + is_spare


def _gym_effort(diary: Diary, view: Outlook) -> Effort:
    """Lifting holds beside a camp, and in an A race's build when the riding has worn them out."""
    effort = effort_in(Phase.RECOVERY if view.is_easier else view.phase)
    situation, for_muscle = diary.situation, diary.situation.lifts_for_muscle
    if mainly_lifts(situation, view.race):
        return Effort.BUILD if effort is Effort.MAINTAIN else effort
    is_worn = (
        view.race and view.phase is Phase.BUILD and situation.figures.steps.is_worn(diary.start)
    )
    is_worn = is_worn and gym_week(situation, diary.monday, view.block, effort).is_built
    holds = (is_worn or diary.camp_days) and not for_muscle
    return Effort.MAINTAIN if effort is Effort.BUILD and holds else effort


def _aimed_tss(diary: Diary, week: SeasonWeek) -> float:
    """When the hours bind, the aim is what the fitness would bear: it never shrinks to fit."""
    room, figures = week.room, diary.situation.figures.season.load
    tss = max(week.load.tss - room.spared_tss, figures.least_easy_week_tss + sum(room.race_tss))
    if week.view.block_week and week.load.is_time_bound and not diary.camp_days:
        share = diary.situation.settings.b_race_share if room.has_race(Priority.B) else 1
        return max(tss, share * loads.bearable_tss(diary.situation, diary.start.ctl))
    if week.view.is_easier and room.has_race(Priority.C) and not room.has_race(Priority.B):
        normal = normal_tss(diary.situation, diary.monday, diary.start.ctl)
        kept = figures.c_race_week_share * normal + figures.race_guess_share * sum(room.race_tss)
        return max(kept, sum(room.own_tss) + sum(room.race_tss) + figures.least_easy_week_tss)
    if week.view.is_easier and week.load.is_time_bound and not (week.sheds_hours or room.races):
        return max(tss, loads.bearable_tss(diary.situation, diary.start.ctl))
    if week.view.phase is Phase.RECOVERY and not (week.view.after_race or room.races):
        other_sports = sum(one.tss for one in diary.fixed if not one.is_ride)
        riding = usual_tss(diary.situation, diary.monday) - other_sports
        return max(tss, other_sports + figures.least_recovery_riding * riding)
    return tss


def _most_minutes(diary: Diary, week: SeasonWeek) -> float | None:
    situation = diary.situation
    last = situation.week_of(diary.monday - WEEK)
    follows_a_full_week = last is not None and last.loading and last.limited_by != "calendar"
    is_capped = week.sheds_hours and follows_a_full_week and not diary.stated_target
    if not (is_capped and (usual := usual_tss(situation, diary.monday))):
        return None
    share = week.load.tss / usual + situation.figures.season.load.easier_hours_over_load
    before = situation.plans_in(diary.monday - WEEK)
    return share * sum(plan.minutes for plan in before if plan.ride)


def _least_tss(diary: Diary, week: SeasonWeek) -> float:
    if week.view.phase is not Phase.TAPER:
        return 0
    shares = diary.situation.figures.season.load.least_taper_by_days
    least = 7 * diary.start.ctl * by_length(week.view.days_to_race, shares)
    return min(least, week.load.tss - sum(week.room.race_tss))


def _race_form(diary: Diary, view: Outlook) -> float | None:
    race = view.race
    is_near = view.phase is Phase.TAPER or race is view.after_race
    if not (race and is_near and race.date < diary.monday + 2 * WEEK):
        return None
    if view.weeks_out and view.weeks_out > 0:  # so far out, a lighter week buys little form
        return loads.least_race_form(diary.situation, race, diary.start.ctl)
    return loads.race_form(diary.situation, race, diary.start.ctl)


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
