"""The words an athlete describes themselves with."""

import datetime as dt
from enum import StrEnum, auto


class Weekday(StrEnum):
    MON = auto()
    TUE = auto()
    WED = auto()
    THU = auto()
    FRI = auto()
    SAT = auto()
    SUN = auto()

    @classmethod
    def of(cls, day: dt.date) -> "Weekday":
        return _WEEKDAYS[day.weekday()]


_WEEKDAYS = tuple(Weekday)


class Level(StrEnum):
    BEGINNER = auto()
    INTERMEDIATE = auto()
    ADVANCED = auto()
    ELITE = auto()


class Mode(StrEnum):
    """What a ride's percentages refer to: FTP or LTHR."""

    POWER = auto()
    HR = auto()


class Units(StrEnum):
    METRIC = auto()
    IMPERIAL = auto()


class RidingGoal(StrEnum):
    GENERAL_FITNESS = auto()
    FTP = auto()
    LONG_EVENTS = auto()
    RACING = auto()


class LiftingGoal(StrEnum):
    STRENGTH = auto()
    HYPERTROPHY = auto()
    ENDURANCE = auto()
    WEIGHT_LOSS = auto()
    GENERAL_FITNESS = auto()


class WorkoutType(StrEnum):
    TRADITIONAL_STRENGTH = auto()
    FUNCTIONAL_STRENGTH = auto()
    CROSS_TRAINING = auto()
    HIIT = auto()
    CORE = auto()
    FLEXIBILITY = auto()


class Muscle(StrEnum):
    QUADS = auto()
    HAMSTRINGS = auto()
    GLUTES = auto()
    CALVES = auto()
    ADDUCTORS = auto()
    ABDUCTORS = auto()
    HIP_FLEXORS = auto()
    ABS = auto()
    OBLIQUES = auto()
    LOWER_BACK = auto()
    UPPER_BACK = auto()
    LATS = auto()
    TRAPS = auto()
    CHEST = auto()
    SHOULDERS = auto()
    BICEPS = auto()
    TRICEPS = auto()
    FOREARMS = auto()
    NECK = auto()


class Equipment(StrEnum):
    BARBELL = auto()
    DUMBBELL = auto()
    KETTLEBELL = auto()
    BAND = auto()
    BENCH = auto()
    RACK = auto()
    PULL_UP_BAR = auto()
    DIP_BARS = auto()
    CABLE = auto()
    MACHINE = auto()
    TRAP_BAR = auto()
    EZ_BAR = auto()
    BOX = auto()
    MEDICINE_BALL = auto()
    STABILITY_BALL = auto()
    SUSPENSION = auto()
    FOAM_ROLLER = auto()
    AB_WHEEL = auto()
    JUMP_ROPE = auto()
    OTHER = auto()


class BodyArea(StrEnum):
    NECK = auto()
    SHOULDER = auto()
    ELBOW = auto()
    WRIST = auto()
    UPPER_BACK = auto()
    LOWER_BACK = auto()
    HIP = auto()
    HAMSTRING = auto()
    KNEE = auto()
    ANKLE = auto()


class Priority(StrEnum):
    A = "A"
    B = "B"
    C = "C"


class DeliveryMode(StrEnum):
    DRY_RUN = auto()
    APPROVE = auto()
    AUTO = auto()


class Distribution(StrEnum):
    POLARIZED = auto()
    PYRAMIDAL = auto()
    THRESHOLD = auto()


class KeyZone(StrEnum):
    """The zones that a key ride can be in."""

    TEMPO = auto()
    SWEET_SPOT = auto()
    THRESHOLD = auto()
    VO2MAX = auto()
    ANAEROBIC = auto()
    NEUROMUSCULAR = auto()


class FtpUpdates(StrEnum):
    SUGGEST = auto()
    AUTO = auto()
    OFF = auto()


class Discipline(StrEnum):
    """Any sport that an athlete does, whether or not we plan it."""

    RIDE = auto()
    STRENGTH = auto()
    RUN = auto()
    SWIM = auto()
    WALK = auto()
    YOGA = auto()
    OTHER = auto()


class Exertion(StrEnum):
    EASY = auto()
    STEADY = auto()
    HARD = auto()
    RACE = auto()


class AwayKind(StrEnum):
    TRAVEL = auto()
    CAMP = auto()


class EventType(StrEnum):
    CRITERIUM = auto()
    ROAD_RACE = auto()
    TIME_TRIAL = auto()
    GRAN_FONDO = auto()
    GRAVEL = auto()
    MOUNTAIN_BIKE = auto()
    CYCLOCROSS = auto()
    HILL_CLIMB = auto()


class Aim(StrEnum):
    FINISH = auto()
    COMPETE = auto()
