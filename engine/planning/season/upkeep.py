"""Sustained power is kept up through an event's build, however few key rides its weeks hold."""

from engine.athlete.vocabulary import Aim
from engine.cycling.kinds import AT_RACE_PACE, OFF_ROAD_SURGES, RACED_REHEARSALS, RideKind
from engine.cycling.workout import Ride
from engine.cycling.zones import Zone
from engine.planning.diary import Diary
from engine.planning.season.demands import Stimulus, stimulus_of
from engine.planning.season.events import TargetEvent
from engine.planning.season.outlook import Outlook
from engine.planning.season.restraint import is_senior
from engine.planning.week import Phase
from engine.training.session import Role

_SUSTAINED_KINDS = (RideKind.MIXED, RideKind.SPRINTS_MIXED, *AT_RACE_PACE)
_JUMPS = (RideKind.SURGES, RideKind.SPRINTS)


def with_sustained_work(
    keys: list[Stimulus], diary: Diary, view: Outlook, event: TargetEvent | None
) -> list[Stimulus]:
    """Work at threshold or VO2max leads the week when it is owed, since only the first is sure.

    A rehearsal keeps its place until the taper, as off-road surges do in the peak. So do a road
    racer's sprints, with threshold after them.
    """
    main = keys[0]
    is_kept = main.kind in RACED_REHEARSALS and view.phase is not Phase.TAPER
    is_kept |= main.kind in OFF_ROAD_SURGES and view.phase is Phase.PEAK
    if event is None or is_kept or _is_sustained(main) or not _is_owed(diary, view, event):
        return keys
    if main.kind in _JUMPS and view.block_week:
        others = (main if one.zone is Zone.THRESHOLD else one for one in keys[1:])
        return [stimulus_of(RideKind.SPRINTS_MIXED), *others]
    lead = next(filter(_is_sustained, keys), Stimulus(Zone.THRESHOLD))
    is_specific = main.kind in OFF_ROAD_SURGES or lead in keys
    return [lead, *(one for one in keys[not is_specific :] if one is not lead)][: len(keys)]


def _is_owed(diary: Diary, view: Outlook, event: TargetEvent) -> bool:
    """After a loading week without any. A novice or a senior who is out to finish needs none."""
    situation = diary.situation
    is_spared = event.aim is Aim.FINISH and (situation.is_beginner or is_senior(diary))
    is_first_taper = view.phase is Phase.TAPER and view.weeks_out
    if is_spared or not (view.block_week or is_first_taper) or view.phase is Phase.BASE:
        return False
    loading = [week for week in situation.weeks if week.block_week and week.date < diary.monday]
    return bool(loading) and not any(
        plan.ride and (plan.role is Role.TEST or _is_sustained(plan.ride))
        for plan in situation.plans_in(loading[-1].date)
    )


def _is_sustained(work: Stimulus | Ride) -> bool:
    if work.kind:
        return work.kind in _SUSTAINED_KINDS
    return work.zone in (Zone.THRESHOLD, Zone.VO2MAX)
