"""How much a week should hold: its load, its longest ride, and the form that a taper seeks."""

from engine.athlete.profile import CyclingPreferences
from engine.athlete.vocabulary import Discipline, Level, Priority, RidingGoal
from engine.planning.diary import Diary
from engine.planning.fitness import weekly_tss
from engine.planning.season.figures import WeeklyLoad
from engine.planning.season.phases import Outlook
from engine.planning.settings import PlannerSettings
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK
from engine.training.session import Role, Sport, Status


def weekly_load(
    diary: Diary, view: Outlook, cycling: CyclingPreferences, figures: WeeklyLoad
) -> tuple[float, float]:
    """The TSS to aim at, and the least to keep. A race's own load squeezes nothing around it."""
    settings, ctl = diary.situation.settings, diary.start.ctl
    races = [one for day in diary.days for one in day.stated.expected if one.race]
    raced, least = sum(one.tss for one in races), 0.0
    if view.phase.is_loading:
        beginner = cycling.level is Level.BEGINNER
        worthwhile = figures.beginner_least_tss if beginner else figures.least_tss
        tss = weekly_tss(ctl, _aimed_ramp(diary, cycling, figures))
        tss = max(tss, min(worthwhile, weekly_tss(ctl, _full_ramp(settings))))
        raced = max(0, raced - tss * figures.counted_race_share)
        if any(one.race and one.race.priority is Priority.B for one in races):
            tss *= settings.b_race_share
    elif view.phase is Phase.RECOVERY:
        depth = figures.deep_recovery_share if view.after_race or view.overreached else 1
        tss = _usual_tss(diary, cycling, figures) * settings.recovery_share * depth
    else:
        usual = min(
            _usual_tss(diary, cycling, figures), weekly_tss(ctl, 0) * figures.taper_base_share
        )
        is_race_week = (view.days_to_race or 0) <= 9
        tss = usual * settings.taper_share * (figures.race_week_share if is_race_week else 1)
        share = figures.least_race_week_share if is_race_week else figures.least_taper_share
        least = min(tss, usual * share)
    camp_day = max(figures.least_camp_day_tss, figures.camp_day_ctl_share * ctl)
    tss += 0 if view.phase is Phase.TAPER else len(diary.camp_days) * (camp_day - tss / 7)
    return max(tss, figures.least_easy_week_tss) + raced, least


def race_form(diary: Diary, view: Outlook, figures: WeeklyLoad) -> float | None:
    race, situation = view.race, diary.situation
    is_near = view.phase is Phase.TAPER or race is view.after_race
    if not (race and is_near and race.date < diary.monday + 2 * WEEK):
        return None
    reachable = figures.least_race_form + diary.start.ctl / figures.ctl_per_race_form
    return min(situation.settings.race_form, reachable)


def longest_minutes(
    diary: Diary, view: Outlook, cycling: CyclingPreferences, figures: WeeklyLoad
) -> int:
    """A step past the longest recent ride, or what the fitness suggests if that is more."""
    situation, monday = diary.situation, diary.monday
    since = monday - figures.long_ride_memory_weeks * WEEK
    ridden = [
        one.duration_s or 0
        for one in situation.workouts
        if one.sport == "ride" and since <= one.date < monday
    ]
    expected = [
        plan.duration_s
        for plan in situation.plans
        if plan.role is Role.LONG and since <= plan.date < monday
        if plan.status is Status.UNKNOWN or (plan.status.is_open and plan.date >= situation.today)
    ]
    recent = max([*ridden, *expected], default=0) / 60
    fewer_rides = figures.even_rides / min(figures.even_rides, max(2.5, cycling.rides_per_week))
    usual = figures.long_ride_minutes
    usual += round(figures.long_ride_minutes_per_ctl * diary.start.ctl * fewer_rides)
    minutes = max(recent + situation.settings.long_ride_step_minutes, usual)
    if cycling.goal is RidingGoal.LONG_EVENTS:
        minutes = min(minutes, figures.longest_for_long_events_minutes)
    else:
        minutes = min(minutes, figures.longest_minutes)
    if not view.phase.is_loading:
        minutes = min(minutes, max(recent, 90)) * figures.easy_week_long_ride_share
    return max(figures.long_ride_minutes, round(minutes / 15) * 15)


def _aimed_ramp(diary: Diary, cycling: CyclingPreferences, figures: WeeklyLoad) -> float:
    """The least of the usual ramp, what this base can bear, and what keeps form off the floor."""
    settings, strength = diary.situation.settings, diary.situation.profile.strength
    ctl, rides = diary.start.ctl, min(figures.even_rides, max(1, cycling.rides_per_week))
    gym_minutes = strength.days_per_week * strength.preferred_workout_duration if strength else 0
    gym_load = gym_minutes * figures.gym_load_per_minute / 7
    room = -settings.form_floor - settings.form_margin
    room -= ctl * figures.long_ride_fatigue_share / rides
    for_a_block = min(settings.ramp_share * ctl, (room - gym_load) / figures.form_per_ramp)
    kept = figures.fatigue_kept_share
    carried = kept * -diary.start.form + (1 - kept) * gym_load
    for_this_week = (room + settings.form_margin - carried) / figures.form_per_ramp_at_first
    bearable = min(max(for_a_block, figures.least_ramp_share * ctl), for_this_week)
    return min(max(bearable, figures.least_ramp_ctl), _full_ramp(settings))


def _full_ramp(settings: PlannerSettings) -> float:
    return min(settings.loading_ramp, settings.max_ramp * 0.9)


def _usual_tss(diary: Diary, cycling: CyclingPreferences, figures: WeeklyLoad) -> float:
    """The TSS of a recent, undisturbed loading week, within what the present fitness supports."""
    situation, ctl = diary.situation, diary.start.ctl
    planned = [
        sum(plan.tss for plan in situation.plans_in(week.date) if plan.sport is Sport.RIDE)
        + sum(one.tss for one in week.fixed if one.sport is not Discipline.STRENGTH)
        for week in situation.weeks
        if week.loading and DAY <= diary.monday - week.date <= 4 * WEEK
        if week.limited_by != "calendar"
    ]
    if not any(planned):
        return weekly_tss(ctl, 0)
    return min(max(planned), weekly_tss(ctl, _aimed_ramp(diary, cycling, figures)))
