"""An athlete who never opens a terminal or a lifting app.

It takes 40 seconds, so it runs only by name: pytest tests/jobs/messages/twelve_weeks.py
"""

from collections import defaultdict

from engine.training.dates import DAY, WEEK, days_between
from engine.training.session import Role
from tests.jobs.calendar.rig import MON

NOTES = {
    1: ("only 40 min today, legs dead", lambda plans: all(p.minutes <= 40 for p in plans)),
    4: ("hoy no puedo entrenar", lambda plans: not plans),
    6: ("coach, riding outside today", lambda plans: [p.indoor for p in plans] == [False]),
    9: ("sick today", lambda plans: not plans),
}


def comment_on(plan):
    """Sets where the plan has no weight for a main lift yet, and otherwise two words."""
    sets = (one for block in plan.gym.blocks for one in block.sets if one.main and not one.ramp_up)
    unknown = {one.exercise_name: one.reps for one in sets if one.reps and not one.weight_kg}
    return "\n".join(["as planned", *(f"{name} 3x{reps} 40kg" for name, reps in unknown.items())])


def test_comments_alone_raise_the_weights_and_every_message_is_honoured(sam):
    weights, commented, honoured = defaultdict(list), [], []
    for week in range(12):
        monday = MON + week * WEEK
        keys = [p.date for p in sam.plans() if p.date >= monday and p.role is Role.KEY]
        for day in days_between(monday, monday + 6 * DAY):
            sam.wake_on(day)
            if week in NOTES and day == (keys or [monday + 5 * DAY])[0]:
                sam.note(day, NOTES[week][0])
                sam.listen()
                honoured.append(NOTES[week][1](sam.plans(day)))
            for plan in sam.plans(day):
                activity = sam.do(plan)
                if plan.gym:
                    sam.me.add_comment(activity, comment_on(plan))
                    commented.append(activity)
                    sam.listen()
                    sets = (one for block in plan.gym.blocks for one in block.sets if one.main)
                    top = {one.exercise_id: one.weight_kg for one in sets if one.weight_kg}
                    for lift, weight_kg in top.items():
                        weights[lift].append(weight_kg)
        sam.deliver(monday + WEEK)
    assert honoured == [True] * len(NOTES)
    assert len(sam.answers()) == len(NOTES)
    assert [len(sam.replies(activity)) for activity in commented] == [1] * len(commented)
    # Reps climb before the weight does, so a lift that joined in the last block is not judged.
    trained = [history for history in weights.values() if len(history) >= 8]
    print(dict(weights))
    assert trained
    assert all(max(history[-3:]) > history[0] for history in trained), weights
