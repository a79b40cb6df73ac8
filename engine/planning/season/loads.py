"""Each week's load and long ride, from one linear programme over the whole season.

Fitness and fatigue are linear in load. The coaching rules are the constraints, and within them the
solver seeks fitness, above all on the eve of an A race, and the long rides that prepare for it.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from engine.athlete.profile import Race
from engine.athlete.vocabulary import Aim, Priority
from engine.planning.fitness import ATL_GAIN, CTL_GAIN, Fitness, weekly_tss
from engine.planning.race_room import is_short
from engine.planning.season.events import event_of
from engine.planning.season.lifting import gym_days
from engine.planning.season.outlook import Outlook, is_cut_short
from engine.planning.season.programme import Programme, Terms
from engine.planning.season.room import WeekRoom, usual_ride_minutes
from engine.planning.situation import Situation
from engine.planning.summary import by_length
from engine.planning.week import Phase
from engine.training.dates import DAY, WEEK

_DAYS = np.arange(8)
_TSS_PER_RAMP = weekly_tss(0, 1)

_Usual = tuple[Terms, float]
"""The load of the last ordinary loading week: its terms, and its constant."""


def _decay(gain: float) -> np.ndarray:
    """Row n is what the start, and each day's load, leave in an average after n days."""
    since = _DAYS[:, None] - 1 - _DAYS[None, :7]
    return np.column_stack([(1 - gain) ** _DAYS, (since >= 0) * gain * (1 - gain) ** since])


_CTL, _ATL = _decay(CTL_GAIN), _decay(ATL_GAIN)


@dataclass(frozen=True, slots=True)
class WeekWish:
    """What the solver is told of one week."""

    view: Outlook
    room: WeekRoom
    longest_minutes: int
    is_for_a_long_event: bool
    sheds_hours: bool
    """Whether an easier week is shorter too."""
    easier_share: float
    """Of a loading week's load, should it be an easier one or a taper."""
    why_no_longer: str
    only_holds: bool
    """Whether the usual hours neither tire much nor could win back what a deep rest costs."""


@dataclass(frozen=True, slots=True)
class WeekLoad:
    tss: float
    """All of it: ours, the athlete's own, and races."""
    long_minutes: float
    is_time_bound: bool
    start: Fitness
    end: Fitness
    race_morning: Fitness | None
    """Of its first A race."""


def solve_loads(
    situation: Situation, wishes: Sequence[WeekWish], start: Fitness, usual_tss: float
) -> list[WeekLoad]:
    """`usual_tss` is a recent loading week's, or 0 when there was none."""
    programme, prices = Programme(), situation.figures.season.priorities
    state = programme.variable(start.ctl, start.ctl), programme.variable(start.atl, start.atl)
    weeks, ordinary_minutes = (
        [],
        usual_ride_minutes(situation) * situation.figures.season.load.ordinary_share,
    )
    usual: _Usual | None = ({}, usual_tss) if usual_tss else None
    for wish in wishes:
        weeks.append(_WeekModel(situation, programme, wish, *state, ctl_now=start.ctl))
        state, room = weeks[-1].add(usual), wish.room
        if wish.view.block_week and room.ride_minutes >= ordinary_minutes and not wish.view.camp:
            usual = weeks[-1].ours, sum(room.own_tss) + sum(room.race_tss)
    programme.equal({programme.variable(worth=prices.race_ctl): 1, state[0]: -1}, 0)
    for week, later in pairwise(weeks):
        view, room, next_room = later.wish.view, week.wish.room, later.wish.room
        is_alike = (room.minutes, room.own_tss) == (next_room.minutes, next_room.own_tss)
        if view.block_week > 1 and is_alike and not (room.races or next_room.races):
            falling = {**week.ours, **{column: -tss for column, tss in later.ours.items()}}
            programme.at_most(falling, 0, price=prices.rising_block)
    values = programme.solve()
    return [week.solved(values) for week in weeks]


def has_little_to_shed(situation: Situation, race: Race, ctl: float) -> bool:
    is_small = ctl < situation.figures.season.load.small_base_ctl
    return is_small and event_of(situation, race).aim is Aim.FINISH


def race_form(situation: Situation, race: Race, ctl: float) -> float:
    figures = situation.figures.season.load
    least = 0 if has_little_to_shed(situation, race, ctl) else figures.least_race_form
    return min(situation.settings.race_form, least + ctl / figures.ctl_per_race_form)


def least_race_form(situation: Situation, race: Race, ctl: float) -> float:
    figures = situation.figures.season.load
    least = figures.least_race_form + figures.race_form_margin
    return min(situation.settings.race_form, least * (not has_little_to_shed(situation, race, ctl)))


def bearable_tss(situation: Situation, ctl: float) -> float:
    """What a loading week would hold if time were no limit."""
    aimed = min(per_ctl * ctl + tss for per_ctl, tss in _aims(situation))
    return max(aimed, min(_worthwhile_tss(situation), weekly_tss(ctl, _most_ramp(situation))))


def _aims(situation: Situation) -> list[tuple[float, float]]:
    """Two lines that a loading week stays under, each as TSS for each CTL and TSS on top."""
    settings, figures = situation.settings, situation.figures.season.load
    return [
        (7, _TSS_PER_RAMP * min(settings.loading_ramp, _most_ramp(situation))),
        (7 + _TSS_PER_RAMP * settings.ramp_share, _TSS_PER_RAMP * figures.least_ramp_ctl),
    ]


def _most_ramp(situation: Situation) -> float:
    return situation.settings.max_ramp * situation.figures.season.load.ramp_limit_share


def _worthwhile_tss(situation: Situation) -> float:
    figures = situation.figures.season.load
    return figures.beginner_least_tss if situation.is_beginner else figures.least_tss


class _WeekModel:
    """One week's variables and rules. Our load is the long ride, a camp's days, and the rest."""

    def __init__(
        self,
        situation: Situation,
        programme: Programme,
        wish: WeekWish,
        ctl: int,
        atl: int,
        *,
        ctl_now: float,
    ) -> None:
        self.situation, self.programme, self.wish = situation, programme, wish
        self.ctl, self.atl, self.ctl_now = ctl, atl, ctl_now
        self.figures, self.prices = (
            situation.figures.season.load,
            situation.figures.season.priorities,
        )
        room, rate = wish.room, self.figures.easy_tss_per_minute
        minutes = np.minimum(room.minutes, wish.longest_minutes)
        is_long_day = np.arange(7) == np.argmax(room.minutes)
        is_long_day &= not (room.has_own_long_ride or any(room.camp_minutes))
        long_minutes, others = float(minutes @ is_long_day), minutes * ~is_long_day
        by_day = rate * others
        if wish.view.phase is not Phase.RECOVERY:
            for day in np.flatnonzero(others)[: max(0, 2 - room.own_hard_days)]:
                by_day[day] += self.figures.key_extra_tss * min(1, others[day] / 60)
        camp_day = max(self.figures.least_camp_day_tss, self.figures.camp_day_ctl_share * ctl_now)
        farthest = wish.longest_minutes * situation.figures.sizes.camp_share_of_longest
        in_camp = np.minimum(rate * np.minimum(room.camp_minutes, farthest), camp_day)
        self.other_days, self.most_rest = by_day[by_day > 0], float(by_day.sum())
        worth = self.prices.long_ride_minute * wish.is_for_a_long_event
        self.long = programme.variable(most=long_minutes, worth=worth)
        self.rest = programme.variable(most=self.most_rest)
        self.camp = programme.variable(most=float(in_camp.sum()))
        self.days = {
            self.long: rate * is_long_day,
            self.rest: by_day / max(1, by_day.sum()),
            self.camp: in_camp / max(1, in_camp.sum()),
        }
        self.ours: Terms = {self.long: rate, self.rest: 1}
        self.most_ours = self.most_rest + rate * long_minutes
        self.fixed = np.add(room.own_tss, room.race_tss)

    def add(self, usual: _Usual | None) -> tuple[int, int]:
        """Adds its rules, and returns the CTL and ATL that it ends with."""
        programme, view = self.programme, self.wish.view
        self.ends = programme.variable(worth=self.prices.weekly_ctl), programme.variable()
        for end, (terms, fixed) in zip(self.ends, (self._ctl(7), self._atl(7)), strict=True):
            programme.equal({**terms, end: -1}, -fixed)
        if view.phase.is_loading:
            self._load(usual)
        elif view.phase is Phase.RECOVERY:
            self._recover(usual)
        else:
            self._taper(usual)
        self._share_out()
        self._keep_safe()
        if race := self._a_race():
            day = race.date.weekday()
            terms, fixed = self._ctl(day)
            programme.equal({**terms, programme.variable(worth=self.prices.race_ctl): -1}, -fixed)
            terms, fixed = self._form(day)
            aim = race_form(self.situation, race, self.ctl_now)
            programme.at_least(terms, aim - fixed, price=self.prices.race_form)
            least = least_race_form(self.situation, race, self.ctl_now)
            programme.at_least(terms, least - fixed, price=self.prices.least_race_form)
        return self.ends

    def solved(self, values: list[float]) -> WeekLoad:
        def at(days: int) -> Fitness:
            ctl, atl = (
                fixed + sum(values[column] * factor for column, factor in terms.items())
                for terms, fixed in (self._ctl(days), self._atl(days))
            )
            return Fitness(self.wish.room.monday + (days - 1) * DAY, ctl, atl)

        ours = sum(values[column] * tss for column, tss in self.ours.items())
        monday, race = self.wish.room.monday, self._a_race()
        return WeekLoad(
            tss=ours + values[self.camp] + float(self.fixed.sum()),
            long_minutes=values[self.long],
            is_time_bound=values[self.rest] >= self.most_rest - 1,
            start=Fitness(monday - DAY, values[self.ctl], values[self.atl]),
            end=Fitness(monday + WEEK - DAY, *(values[end] for end in self.ends)),
            race_morning=at(race.date.weekday()) if race else None,
        )

    def _load(self, usual: _Usual | None) -> None:
        room, settings = self.wish.room, self.situation.settings
        share = settings.b_race_share if room.has_race(Priority.B) else 1
        raced = self.situation.next_race(room.monday - self.figures.way_back_days * DAY, Priority.A)
        if raced and raced.date < room.monday:
            share = min(share, self.figures.way_back_share)
        self._at_most_usual(share, self._counted_tss)
        least = share * self._home_share * _worthwhile_tss(self.situation) - self._counted_tss
        if self.wish.view.is_easier:
            self._ease_to(self.wish.easier_share, usual)
            least *= self.wish.easier_share
        self._at_least(0, least, self.prices.worthwhile_load)

    def _recover(self, usual: _Usual | None) -> None:
        view, room, figures = self.wish.view, self.wish.room, self.figures
        raced = view.after_race
        is_deep = view.overreached or (raced and not is_short(self.situation, raced))
        depth = figures.deep_recovery_share if is_deep else 1
        share = self.situation.settings.recovery_share * depth
        if self.wish.only_holds and not (is_deep or raced or view.starts_tired or view.after_camp):
            share = max(share, figures.held_recovery_share)
        if is_cut_short(self.situation, view):
            share = 1 - (1 - share) * figures.rest_after_short_block[view.after_weeks > 1]
        self._ease_to(share, usual, self._counted_tss * room.has_race(Priority.B))
        self._at_least(0, figures.least_easy_week_tss, self.prices.worthwhile_load)
        if depth == 1 and not room.races:  # even beside a big ride of theirs
            least = min(figures.least_easy_week_tss, self.most_ours)
            self.programme.at_least(self.ours, least, price=self.prices.worthwhile_load)
        if room.has_race(Priority.C) and depth == 1:
            per_ctl = 7 * figures.c_race_week_share
            self._at_least(per_ctl, -sum(room.race_tss), self.prices.worthwhile_load)

    def _taper(self, usual: _Usual | None) -> None:
        figures, days, share = self.figures, self.wish.view.days_to_race, self.wish.easier_share
        self._ease_to(share, usual)
        most = {**self.ours, self.ctl: -share * 7 * figures.taper_base_share}
        self.programme.at_most(most, -sum(self.wish.room.own_tss), price=self.prices.aimed_load)
        least = min(figures.least_race_week_tss, self.most_ours)
        self.programme.at_least(self.ours, least, price=self.prices.least_taper)
        self._at_least(
            7 * min(share, by_length(days, figures.least_taper_by_days)), 0, self.prices.least_taper
        )

    def _at_most_usual(self, share: float, counted: float = 0) -> None:
        """A share of what the athlete's fitness would bear in a loading week."""
        share, own = share * self._home_share, sum(self.wish.room.own_tss)
        for per_ctl, tss in _aims(self.situation):
            terms = {**self.ours, self.ctl: -share * per_ctl}
            self.programme.at_most(terms, share * tss - own - counted, price=self.prices.aimed_load)

    def _ease_to(self, share: float, usual: _Usual | None, counted: float = 0) -> None:
        """The same, and that share of what a loading week really held."""
        self._at_most_usual(share, counted)
        hours_hold = self.figures.easy_tss_per_minute * sum(self.wish.room.minutes)
        terms, fixed = usual or ({}, max(self.most_ours, hours_hold) + sum(self.wish.room.own_tss))
        if usual or not self.wish.room.races:
            less = {column: -share * tss for column, tss in terms.items()}
            most = share * fixed - sum(self.wish.room.own_tss) - counted
            self.programme.at_most({**self.ours, **less}, most, price=self.prices.aimed_load)

    def _at_least(self, per_ctl: float, tss: float, price: float) -> None:
        """As far as the week has room. What it lacks is no reason to shed fitness before it."""
        wanted = per_ctl * self.ctl_now + tss - sum(self.wish.room.own_tss)
        self.programme.at_least(self.ours, min(wanted, self.most_ours), price=price)

    def _share_out(self) -> None:
        """The long ride is only so much of the week, and the other rides stay worth riding."""
        figures, room = self.figures, self.wish.room
        shares = figures.long_ride_load_share
        share = shares[min(len(self.other_days), len(shares) - 1)]
        share += figures.long_event_extra_share * self.wish.is_for_a_long_event
        terms = {self.long: figures.easy_tss_per_minute * (1 - share), self.rest: -share}
        self.programme.at_most(terms, share * sum(room.own_tss), price=self.prices.other_rides)
        if self.wish.view.phase.is_loading:
            each = max(figures.least_ride_tss, figures.least_ride_ctl_share * self.ctl_now)
            least = float(np.minimum(self.other_days, each).sum())
            self.programme.at_least({self.rest: 1}, least, price=self.prices.other_rides)

    def _keep_safe(self) -> None:
        """The ramp limit, and the form floor on the days where form is lowest before any race."""
        room, settings = self.wish.room, self.situation.settings
        has_camp = any(room.camp_minutes)
        ramp = max(settings.max_ramp, settings.camp_ramp * has_camp) * self.figures.ramp_limit_share
        most = _TSS_PER_RAMP * ramp - sum(room.own_tss)
        unraced = {**self.ours, self.camp: 1, self.ctl: -7}
        self.programme.at_most(unraced, most, price=self.prices.ramp_limit)
        floor = (
            min(settings.form_floor, settings.camp_form_floor) if has_camp else settings.form_floor
        )
        last = min((race.date.weekday() for race in room.races), default=7)
        biggest = (int(np.argmax(by_day)) + 1 for by_day in (room.minutes, room.own_tss))
        for days in {min(last, day) for day in (*biggest, last)} - {0}:
            terms, fixed = self._form(days)
            least = floor + settings.form_margin - fixed
            if not self.wish.view.after_race:
                self.programme.at_least(terms, least, price=self.prices.form_floor)

    @property
    def _counted_tss(self) -> float:
        """A B or C race takes some of the week's load, but never squeezes the riding around it."""
        most = self.figures.counted_race_share * 7 * self.ctl_now
        return min(sum(self.wish.room.race_tss), most)

    @property
    def _home_share(self) -> float:
        """Of a usual week's time, for the days that no camp takes."""
        usual = np.array(list(self.situation.profile.availability.model_dump().values()))
        return 1 - float(usual @ np.sign(self.wish.room.camp_minutes)) / max(1, usual.sum())

    def _a_race(self) -> Race | None:
        races = (race for race in self.wish.room.races if race.priority is Priority.A)
        race = next(races, None)
        is_later_stage = race and self.situation.next_race(race.date - DAY, Priority.A) != race
        return None if is_later_stage else race

    def _ctl(self, days: int) -> tuple[Terms, float]:
        return self._average(_CTL[days], self.ctl, self.fixed)

    def _atl(self, days: int) -> tuple[Terms, float]:
        strength, view = self.situation.profile.strength, self.wish.view
        lifts = min(gym_days(self.situation, view), self.wish.room.gym_days)
        minutes = lifts * strength.preferred_workout_duration if strength else 0
        is_heavy = view.block_week or view.phase is Phase.TAPER
        share = 1 if is_heavy else self.figures.easy_week_gym_share
        is_resting = view.weeks_out == 0 or view.camp
        gym_load = 0 if is_resting else minutes * share * self.figures.gym_load_per_minute / 7
        return self._average(_ATL[days], self.atl, self.fixed + gym_load)

    def _form(self, days: int) -> tuple[Terms, float]:
        (ctl, ctl_fixed), (atl, atl_fixed) = self._ctl(days), self._atl(days)
        return {c: ctl.get(c, 0) - atl.get(c, 0) for c in {**ctl, **atl}}, ctl_fixed - atl_fixed

    def _average(self, weights: np.ndarray, start: int, fixed: np.ndarray) -> tuple[Terms, float]:
        """Its terms and its constant, after so many days."""
        terms = {column: float(weights[1:] @ daily) for column, daily in self.days.items()}
        return {**terms, start: float(weights[0])}, float(weights[1:] @ fixed)
