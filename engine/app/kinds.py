"""Everything that Microcycle stores."""

from engine.app.journal import EventOutlook, Gate, LastRun, Standing
from engine.athlete.profile import Athlete
from engine.cycling.library import LibraryRide
from engine.delivery.diff import Diff
from engine.delivery.events import CalendarLink, Delivery
from engine.delivery.notes import Note
from engine.delivery.routines import HevyLink, HevyTemplates
from engine.gemini.outcomes import ModelCall
from engine.planning.messages import Listener, Message, Outbox
from engine.planning.method.workouts import LibraryCopy
from engine.planning.situation import TimeOverride
from engine.planning.week import Revision, Week
from engine.strength.exercise import Exercise
from engine.strength.exercises.matching import MappedName
from engine.training.calendar import Account, CalendarEntry, Wellness
from engine.training.session import Session
from engine.training.workout import Workout
from engine.values import Stored

_CLASSES: tuple[type[Stored], ...] = (
    *(Athlete, Exercise, MappedName, LibraryRide, LibraryCopy, ModelCall),
    *(Week, Revision, Session, TimeOverride),
    *(Message, Outbox, Listener),
    *(Account, CalendarEntry, Wellness, Workout),
    *(CalendarLink, Delivery, Diff, Note),
    *(HevyLink, HevyTemplates),
    *(Gate, LastRun, EventOutlook, Standing),
)


def stored_kinds() -> dict[str, type[Stored]]:
    """Each class by the kind under which it is kept."""
    return {each.stored_as: each for each in _CLASSES}
