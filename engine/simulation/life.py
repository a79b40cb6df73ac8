"""One athlete's body, habits and account, ready for any plan to be put on their calendar."""

import datetime as dt
from random import Random

from engine.athlete.profile import Profile, Race, Thresholds
from engine.athlete.vocabulary import EventType, Mode
from engine.simulation.cyclist import Cyclist
from engine.simulation.personas import HABITS, Persona
from engine.simulation.rider.body import Body
from engine.simulation.rider.legs import Pedalling
from engine.simulation.rider.responses import ResponseKind
from engine.simulation.service import SimulatedService
from engine.simulation.trainee import Trainee, first_ctl, minutes_of
from engine.training.dates import WEEK

_HISTORY = 6 * WEEK
_EFFORT_PER_LOAD = 0.0085
_TYPICAL = Thresholds(ftp=250, lthr=165, max_hr=185, resting_hr=50)
# One lap of a race, as seconds and shares of its cruising power. Other types are ridden evenly.
_LAPS = {
    EventType.CRITERIUM: ((10, 2), (50, 1)),
    EventType.CYCLOCROSS: ((15, 1.7), (45, 1)),
    EventType.MOUNTAIN_BIKE: ((30, 1.5), (90, 1)),
    EventType.ROAD_RACE: ((780, 1), (120, 1.6)),
    EventType.GRAVEL: ((600, 1), (300, 1.25)),
    EventType.GRAN_FONDO: ((2400, 1), (1200, 1.2)),
}


class Life:
    """The same arguments give the same rider, with six weeks of riding behind them."""

    def __init__(
        self,
        profile: Profile,
        persona: Persona,
        start: dt.date,
        seed: int,
        *,
        response: ResponseKind | None = None,
        ftp_error: float = 0,
        wears_a_watch: bool = True,
    ) -> None:
        self.profile, self.persona, self.start, self.seed = profile, persona, start, seed
        self.thresholds = thresholds = profile.thresholds.filled_from(_TYPICAL)
        ctl, rng, ftp = first_ctl(profile), Random(f"rider {seed}"), thresholds.ftp or 0
        response = response or rng.choice(tuple(ResponseKind))
        self.body = Body(rng, ftp, thresholds.lthr or 0, ctl * _EFFORT_PER_LOAD, response)
        on_record = thresholds.but(ftp=round(ftp * (1 + ftp_error)))
        self.service = SimulatedService(on_record, start - _HISTORY, ctl)
        self.service.hides_activities = persona is Persona.STRAVA_ONLY
        has_meter = not profile.cycling or profile.cycling.mode is Mode.POWER
        self.cyclist = Cyclist(
            self.body, self.service, rng, has_meter=has_meter, has_watch=wears_a_watch
        )
        self.trainee = Trainee(profile, HABITS[persona], self.service, self.cyclist, start, seed)
        self.trainee.ride_before_the_season(start - _HISTORY, ctl)

    def race_watts(self, race: Race) -> float:
        """The most mean power at which today's legs would finish it, luck apart."""
        left_s, course = 60 * minutes_of(race), list[Pedalling]()
        lap = _LAPS.get(race.type or EventType.TIME_TRIAL, ((left_s, 1),))
        while left_s > 0:
            seconds, share = lap[len(course) % len(lap)]
            course.append(Pedalling(min(seconds, left_s), share))
            left_s -= seconds
        able, unable = 0.0, 2 * self.body.ftp
        while unable - able > 0.02:
            watts = (able + unable) / 2
            ride = [Pedalling(seconds, share * watts) for seconds, share in course]
            able, unable = (
                (watts, unable) if self.body.legs_without_luck.finish(ride) else (able, watts)
            )
        return able * sum(seconds * share for seconds, share in course) / (60 * minutes_of(race))
