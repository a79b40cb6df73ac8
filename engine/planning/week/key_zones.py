"""The key rides that a week still wants, beside the athlete's own hard sessions."""

import datetime as dt

from engine.athlete.method import Method
from engine.athlete.vocabulary import Aim
from engine.cycling.zones import Zone
from engine.planning.season.outline import is_long_event
from engine.planning.summary import KnownFrom, SessionSummary
from engine.planning.week.lineup import Brief
from engine.planning.week.precedence import (
    FEW_RIDES,
    trains_through_a_race,
)
from engine.planning.week.record import Phase
from engine.training.session import Role, Session


def key_zones(brief: Brief, gone: list[Session]) -> list[Zone]:
    """A key ride is offered once. A hard ride of the athlete's own takes the place of the last.

    For a junior or a master, so does a hard session in any sport.
    """
    diary, situation = brief.diary, brief.diary.situation
    week = situation.week_of(diary.monday)
    unready = [plan for plan in brief.stored if diary.day(plan.date).caution]
    keys = [*gone, *unready, *(week.held_back if week else ())]
    offered = {plan.ride.zone for plan in keys if plan.ride and plan.role is Role.KEY}
    offered |= {one.zone for one in diary.fixed if one.role is Role.KEY and one.zone}
    big_day = _in_place_of_the_long_work(brief)
    zones = [Zone.SWEET_SPOT] if big_day and _owes_steady_work(brief) else [*brief.target.key_zones]
    if Role.TEST in {one.role for one in diary.fixed} | {plan.role for plan in gone}:
        zones = zones[1:]
    zones = [zone for zone in zones if zone not in offered]
    if not brief.aim_changed:
        held = [
            p.ride.zone for p in brief.stored if p.ride and p.role is Role.KEY and p not in keys
        ]
        held.sort(key=lambda zone: zones.index(zone) if zone in zones else len(zones))
        zones = (
            list(dict.fromkeys([*held, *zones]))[: len(zones)] if set(held) - set(zones) else zones
        )
    is_spared = situation.is_junior(diary.monday) and brief.target.phase is not Phase.TAPER
    is_spared |= situation.is_master(diary.monday)
    hard = [o for o in diary.fixed if o.hard and (o.is_ride or is_spared) and not o.is_key]
    room = max(0, len(zones) - len({one.date for one in hard} - {big_day}))
    races = [one.race for one in hard if one.source is KnownFrom.RACE and one.race]
    if len(hard) != 1 or not races or offered:
        least = 1 if not offered and _keeps_a_key_ride(brief, hard) else 0
        return zones[: max(room, least)]
    # A race week keeps some intensity, and a short C race is trained through.
    return zones[:2] if trains_through_a_race(brief) else zones[: max(room, 1)]


def _keeps_a_key_ride(brief: Brief, theirs: list[SessionSummary]) -> bool:
    """One hard session of their own does not take the only one from a trained rider.

    Another sport trains none of the riding, and a group's ride none of a racer's own event.
    """
    situation, target = brief.diary.situation, brief.target
    is_trained = brief.diary.start.ctl >= situation.figures.season.emphasis.second_key_ctl
    if len(theirs) != 1 or theirs[0].race or situation.is_beginner or not is_trained:
        return False
    competes = target.event is not None and target.event.aim is Aim.COMPETE
    has_room = target.rides >= FEW_RIDES or theirs[0].is_tiring(situation.figures.hardness)
    return (competes and target.loading and has_room) or not theirs[0].is_ride


def _in_place_of_the_long_work(brief: Brief) -> dt.date | None:
    """The day of a hard club ride, in a week whose second key ride gave way to the long ride."""
    if not brief.target.long_work or len(brief.target.key_zones) != 1:
        return None
    hardness = brief.diary.situation.figures.hardness
    theirs = (one for one in brief.diary.fixed if one.hard and not (one.race or one.role))
    return min((one.date for one in theirs if one.is_long(hardness)), default=None)


def _owes_steady_work(brief: Brief) -> bool:
    """A club ride holds none of a long event's steady efforts, so every second key ride does."""
    target, situation = brief.target, brief.diary.situation
    is_long = target.event and is_long_event(situation, target.event)
    is_open = situation.method == Method() and target.key_zones[0] in Zone.THRESHOLD.and_above
    return bool(is_long and is_open and target.phase is Phase.BUILD and target.block_week % 2)
