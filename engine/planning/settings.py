"""The planner's figures. Each says whether it is evidence, a coaching convention, or ours."""

from pydantic import Field

from engine.model.grades import MARKS, Marks
from engine.model.readiness import MorningRules
from engine.values import Value

_HRV_DROP_SD, _RESTING_HR_RISE = 0.5, 5


class PlannerSettings(Value):
    max_ramp: float = Field(5, gt=0, le=10)
    """Most CTL gained in a week. Convention: 3-5 for working amateurs (Couzens)."""
    form_floor: float = Field(-30, ge=-60, le=-5)
    """Form stays above this. Convention: below -30 is high risk."""
    form_margin: float = Field(2, ge=0, le=10)
    """Room left above the floor, so that a ride a little over plan changes nothing. Ours."""
    camp_ramp: float = Field(10, gt=0, le=20)
    """Most CTL gained in a week that holds a training camp. Ours."""
    camp_form_floor: float = Field(-45, ge=-80, le=-5)
    """The floor during a camp, and for the two days after it. Ours."""
    loading_ramp: float = Field(3, ge=0, le=10)
    """CTL a loading week aims to add. Convention: held for weeks, it leaves form near -15."""
    ramp_share: float = Field(0.06, gt=0, le=1)
    """The aim is also at most this share of CTL, so a low base grows slowly. Ours."""
    recovery_share: float = Field(0.6, gt=0, le=1)
    """A recovery week's share of a loading week's TSS. Convention: 40-70%."""
    taper_share: float = Field(0.6, gt=0, le=1)
    """A taper week's share. Evidence: volume down 41-60% over two weeks (Bosquet 2007)."""
    b_race_share: float = Field(0.8, gt=0, le=1)
    """The share for the week of a B race, the race included. Ours."""
    race_form: float = Field(15, ge=0, le=30)
    """Form sought on the morning of an A race. Convention: +5 to +25."""
    race_minutes: int = Field(120, gt=0, le=1440)
    """The length assumed for a race that states none. Ours."""
    long_ride_step_minutes: int = Field(15, ge=5, le=60)
    """How far the long ride may go past the longest recent one. Ours."""
    step_back_share: float = Field(0.8, gt=0, lt=1)
    """Time in zone after misses or a break. Convention: one step is 20-25%."""
    time_in_zone_share: float = Field(0.75, gt=0, le=1)
    """Share of the planned time in zone that earns the next step. Ours."""
    break_days: int = Field(10, ge=4, le=42)
    """Days without riding that count as a break. Convention: 1-2 weeks (Friel)."""
    last_lift_days: int = Field(8, ge=1, le=28)
    """No lifting this close to an A race. Convention."""
    big_ride_share: float = Field(1.5, gt=0)
    """Unplanned load of this many times CTL makes the next day easy. Ours."""
    hrv_drop_sd: float = Field(_HRV_DROP_SD, gt=0)
    """How far HRV must fall to count. Twice the default asks for twice the fall."""
    resting_hr_rise: float = Field(_RESTING_HR_RISE, gt=0)
    """How far resting heart rate must rise to count. Twice the default asks for twice the rise."""
    baseline_readings: int = Field(14, ge=3, le=30)
    """Readings needed before HRV or resting HR is judged. Convention."""

    @property
    def mornings(self) -> MorningRules:
        return MorningRules(
            hrv_weight=_HRV_DROP_SD / self.hrv_drop_sd,
            beats_weight=_RESTING_HR_RISE / self.resting_hr_rise,
            baseline_readings=self.baseline_readings,
        )

    @property
    def marks(self) -> Marks:
        failed_under = min(MARKS.time_in_zone[0], self.time_in_zone_share)
        return Marks(time_in_zone=(failed_under, self.time_in_zone_share))
