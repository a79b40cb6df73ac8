"""How a coach wants an athlete trained. What is left out is the planner's to decide."""

from typing import Annotated

from engine.athlete.fields import Days, Name, counted
from engine.athlete.schema import Also, Keys, Typed
from engine.athlete.vocabulary import Distribution, KeyZone


class Method(Keys):
    shorthand = "distribution"
    distribution: Distribution | None = None
    key_rides: Annotated[int | None, counted(0, 3)] = None
    hard_days: Days | None = None
    excluded_zones: Annotated[tuple[KeyZone, ...] | None, Also("exclude, exclude_zones")] = None
    workouts: Annotated[str | None, Typed(str)] = None
    """A folder of workout files, from the project's own."""
    library: Annotated[Name | None, Also("library_folder")] = None
    """A folder of the coach's workout library on intervals.icu."""

    def over(self, roster: "Method | None") -> "Method":
        """The roster's method, with whatever this one states in its place."""
        return roster.but(**self.model_dump(exclude_none=True)) if roster else self
