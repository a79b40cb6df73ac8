"""Coming gym sessions follow sets that were not lifted as prescribed."""

from engine.planning import lifts
from engine.planning.gym_season import sessions_before
from engine.planning.situation import Situation
from engine.planning.week.record import Week
from engine.strength.generator.reweighing import reweigh
from engine.strength.history.surprises import surprises
from engine.strength.history.weights import AFTER_A_BREAK
from engine.training.dates import monday_of
from engine.training.describing import planned_gym
from engine.training.session import Origin, Session
from engine.values import digest

FOLLOWS_THE_LOG = "The weights follow what you logged."


def surprises_for(situation: Situation, plans: list[Session]) -> dict[str, str]:
    """For a lift that was eased on the assumption of a break, any lifting at all is one."""
    sets = [one for plan in plans if plan.gym for one in plan.gym.lifting]
    ahead = [plan.gym for plan in plans if plan.gym and plan.status.is_open]
    ids = {one.exercise_id for one in sets}
    found = surprises(situation.lifting, ids, monday_of(plans[0].date)) if ids else {}
    eased = {s.exercise_id for gym in ahead for s in gym.lifting if AFTER_A_BREAK in s.cue}
    days = [day.date for day in situation.lifting[-1:]]
    return found | {id_: digest(found.get(id_), *days) for id_ in sorted(eased)}


def follow_log(situation: Situation, week: Week) -> tuple[Week, list[Session]]:
    """The week's record, and the sessions whose weights or reps change."""
    plans = situation.plans_in(week.date)
    now = surprises_for(situation, plans)
    then = now if week.surprises is None else week.surprises
    news = {id_ for id_ in (*now, *then) if now.get(id_) != then.get(id_)}
    coming = (
        plan
        for plan in plans
        if plan.status.is_open and plan.date >= situation.today and not plan.hand_edited
        if plan.origin in (Origin.PLANNER, Origin.MESSAGE)
    )
    changed = [new for plan in coming if (new := _reweighed(situation, week, plan, news)) != plan]
    after = situation.with_plans(changed).plans_in(week.date)
    return week.but(surprises=surprises_for(situation, after) if changed else now), changed


def _reweighed(situation: Situation, week: Week, plan: Session, news: set[str]) -> Session:
    if plan.gym is None or news.isdisjoint(one.exercise_id for one in plan.gym.lifting):
        return plan
    request = lifts.gym_request(situation, plan.date, None, 0, week.block)
    others = (p.minutes for p in situation.plans if p.date == plan.date and p is not plan)
    room = min(request.minutes, situation.minutes_on(plan.date) - sum(others))
    planned = tuple(session for _, session in sessions_before(situation, week.date))
    request = request.but(minutes=max(plan.minutes, room), planned=planned)
    gym = reweigh(plan.gym, request, situation.catalogue, news)
    if gym == plan.gym:
        return plan
    new = planned_gym(plan.id, plan.date, gym, situation.profile.units, plan.reasons)
    return plan.but(gym=gym, duration_s=new.duration_s, tss=new.tss, description=new.description)
