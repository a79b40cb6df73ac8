"""The planner's figures."""

from engine.values import Value


class PlannerSettings(Value):
    max_ramp: float = 5
