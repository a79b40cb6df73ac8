"""Plans one week from nothing: wishes, then days, then lengths, then the sessions themselves."""

import datetime as dt
from dataclasses import dataclass, field, replace
from itertools import combinations, pairwise

from engine.errors import InputError
from engine.planning import lifts, reasons, rides
from engine.planning.commitments import from_plan
from engine.planning.frame import Frame
from engine.planning.openings import Opening, openings
from engine.planning.placement import Slot, place, same_as_before
from engine.planning.season import Outlook
from engine.planning.sizing import Budget, RideLength
from engine.planning.week import Limit, Phase
from engine.planning.wishes import Wishes, wishes_for
from engine.strength.request import Effort
from engine.training.dates import WEEK, day_label
from engine.training.describing import planned_gym, planned_ride
from engine.training.session import Role, Session, Sport, Status, new_plan_id

_SPREAD_HABIT = 3
_DELIVERED_HABIT = 4  # a week that is already planned moves less readily than last week's pattern


@dataclass(frozen=True)
class Draft:
    sessions: list[Session]
    target_tss: int
    limited_by: Limit | None
    notes: tuple[str, ...]


def draft_week(frame: Frame, outlook: Outlook, designer: rides.Designer | None = None) -> Draft:
    """The week's sessions. They still have to pass the rules."""
    return _Planner(frame, outlook).draft(designer)


def lift_plan(
    frame: Frame, outlook: Outlook, slot: Slot, turn: int, effort: Effort, shared: bool
) -> Session:
    """The rotation's session for `turn`, without an id as yet."""
    situation = frame.situation
    if frame.day(slot.date).caution:
        effort = Effort.LIGHT
    request = lifts.gym_request(situation, slot.date, slot.minutes, turn, outlook.block)
    session = lifts.gym_session(situation, request, effort, slot.spare_legs)
    spared = slot.spare_legs and request.focus.works_legs and effort is not Effort.LIGHT
    why = reasons.lift(frame, slot.date, effort, spared, shared)
    return planned_gym("", slot.date, session, situation.profile.units, why, role=Role.LIFT)


@dataclass
class _Planner:
    frame: Frame
    outlook: Outlook
    notes: list[str] = field(default_factory=list)

    def draft(self, designer: rides.Designer | None) -> Draft:
        wished = wishes = wishes_for(self.frame, self.outlook)
        while True:
            self.notes.clear()
            slots = self._place(wishes)
            gym = self._lifts(slots, wishes.effort)
            budget = Budget(self.frame, self.outlook, wishes.target_tss, [*map(from_plan, gym)])
            sketches = self._sketches(slots, wishes, budget)
            stretches = [sketch.stretch for sketch in sketches]
            if len(sketches) <= 1 or not budget.is_overfull(stretches):
                break
            wishes = _one_ride_fewer(wishes, sketches)
        minutes, met = budget.share_out(stretches)
        ridden = self._rides(sketches, minutes, designer)
        sessions, ride_tss = ridden + gym, sum(plan.tss for plan in ridden)
        limit = budget.limit(ride_tss, sum(map(RideLength.spare_tss, stretches, minutes)), met)
        notes = reasons.week_notes(self.frame, self.outlook, wishes.target_tss, ride_tss, limit)
        dropped = self._dropped(wished, sessions, for_load=wishes is not wished)
        return Draft(
            self._named(sessions), wishes.target_tss, limit, (*notes, *dropped, *self.notes)
        )

    @property
    def _first_turn(self) -> int:
        situation, monday = self.frame.situation, self.frame.monday
        settled = lifts.turns_before(situation, monday, monday + WEEK, settled=True)
        return lifts.rotation_on(situation, monday) + settled

    def _place(self, wishes: Wishes) -> list[Slot]:
        situation, monday = self.frame.situation, self.frame.monday
        leg_days = [
            wishes.effort is not Effort.LIGHT
            and lifts.slot_at(situation, self._first_turn + n)[1].focus.works_legs
            for n in range(wishes.lifts)
        ]
        habit = same_as_before(_roles(situation.plans_in(monday - WEEK)), 1)
        days = openings(self.frame)
        if situation.profile.cycling is None:
            habit |= same_as_before(_evenly_spread(days, wishes.lifts), _SPREAD_HABIT)
        habit |= same_as_before(_roles(situation.changeable_in(monday)), _DELIVERED_HABIT)
        return place(self.frame, days, wishes, leg_days, habit)

    def _lifts(self, slots: list[Slot], effort: Effort) -> list[Session]:
        ride_days = {slot.date for slot in slots if slot.role is not Role.LIFT}
        situation = self.frame.situation
        plans: list[Session] = []
        for slot in (slot for slot in slots if slot.role is Role.LIFT):
            turn = self._first_turn + sum(lifts.takes_a_turn(situation, plan) for plan in plans)
            shared = slot.date in ride_days
            try:
                plans.append(lift_plan(self.frame, self.outlook, slot, turn, effort, shared))
            except InputError as error:
                self.notes.append(f"No gym session on {day_label(slot.date)}: {error}")
        return plans

    def _sketches(self, slots: list[Slot], wishes: Wishes, budget: Budget) -> list[rides.Sketch]:
        frame, phase = self.frame, self.outlook.phase
        longest = wishes.longest_minutes
        keys = [
            rides.sketch_key(frame, slot, zone, longest, wishes.taper)
            for zone in wishes.key_zones
            for slot in slots
            if slot.zone is zone
        ]
        easy_slots = [slot for slot in slots if slot.role not in (Role.KEY, Role.LIFT)]
        has_long = any(slot.role is Role.LONG for slot in slots)

        def easy(brisk: bool) -> list[rides.Sketch]:
            return [
                rides.sketch_easy(
                    frame, slot, longest, slot.role is Role.LONG or not has_long, brisk
                )
                for slot in easy_slots
            ]

        sketches = keys + easy(brisk=False)
        if phase.is_loading and budget.is_out_of_reach([sketch.stretch for sketch in sketches]):
            return keys + easy(brisk=True)
        return sketches

    def _rides(
        self, sketches: list[rides.Sketch], minutes: list[int], designer: rides.Designer | None
    ) -> list[Session]:
        """Key rides come first, so a designer's few calls go to them."""
        thresholds = self.frame.situation.profile.thresholds
        plans: list[Session] = []
        for sketch, length in zip(sketches, minutes, strict=True):
            so_far = [plan.ride for plan in plans if plan.ride]
            ride, date = rides.finish(sketch, length, so_far, designer), sketch.stretch.date
            if sketch.role is Role.KEY:
                why = reasons.key_ride(self.outlook, sketch.dose, ride)
            else:
                why = reasons.easy_ride(self.frame, self.outlook, date, sketch.role)
            plans.append(planned_ride("", date, ride, thresholds, why, role=sketch.role))
        return plans

    def _dropped(self, wished: Wishes, sessions: list[Session], for_load: bool) -> list[str]:
        """Says which wishes did not fit, unless the week is partly over."""
        if self.frame.lived:
            return []
        said = []
        count = sum(plan.sport is Sport.RIDE for plan in sessions)
        keys = sum(plan.role is Role.KEY for plan in sessions)
        no_room = "there are too few free days, with one kept for rest"
        if count < wished.rides:
            why = "more would be too much load this week" if for_load else no_room
            said.append(f"Planned {count} of {wished.rides} rides: {why}.")
        if keys < min(len(wished.key_zones), count) and not for_load:
            said.append(
                f"Planned {keys} of {len(wished.key_zones)} key rides: "
                "no other day has both fresh legs and the time."
            )
        if len(sessions) - count < wished.lifts and not self.notes:
            racing = self.outlook.phase is Phase.TAPER or any(one.race for one in self.frame.fixed)
            why = "lifting stops around a race" if racing else no_room
            said.append(f"Planned {len(sessions) - count} of {wished.lifts} gym sessions: {why}.")
        return said

    def _named(self, sessions: list[Session]) -> list[Session]:
        """A session takes over the id, and so the calendar event, of the one that it replaces."""
        situation = self.frame.situation
        replaced = {(p.date, p.sport): p for p in situation.changeable_in(self.frame.monday)}
        taken = {plan.id for plan in situation.plans}
        named = []
        for plan in sorted(sessions, key=lambda plan: (plan.date, plan.sport)):
            old = replaced.get((plan.date, plan.sport))
            plan_id = (
                old.id if old else new_plan_id(situation.profile.id, plan.date, plan.sport, taken)
            )
            named.append(plan.but(id=plan_id, status=old.status if old else Status.DRAFT))
        return named


def _roles(plans: list[Session]) -> list[tuple[dt.date, Role]]:
    return [(plan.date, plan.role) for plan in plans if plan.role]


def _evenly_spread(days: list[Opening], count: int) -> list[tuple[dt.date, Role]]:
    """The gym days with the most even gaps, the one into next week included."""

    def unevenness(dates: tuple[dt.date, ...]) -> int:
        return sum((b - a).days ** 2 for a, b in pairwise((*dates, dates[0] + WEEK)))

    free = [day.date for day in days if Role.LIFT in day.roles]
    best = min(combinations(free, count), key=unevenness, default=()) if count else ()
    return [(date, Role.LIFT) for date in best]


def _one_ride_fewer(wishes: Wishes, sketches: list[rides.Sketch]) -> Wishes:
    """Easy rides go first, unless that would leave a week of nothing but intervals."""
    keys = sum(sketch.role is Role.KEY for sketch in sketches)
    if keys > 1 and len(sketches) - keys <= 1:
        return replace(wishes, rides=len(sketches), key_zones=wishes.key_zones[: keys - 1])
    return replace(wishes, rides=len(sketches) - 1, key_zones=wishes.key_zones[:keys])
