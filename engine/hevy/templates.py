"""Which of Hevy's exercise templates is which exercise.

Titles are translated and renamed, so a built-in template goes by its id. templates.csv gives ours
for each exercise, the best first. The ids are those published by hevy2garmin 0.12 (MIT); the
pairing is model-labelled. Other templates, and the athlete's own, go by their titles.
"""

import csv
from collections.abc import Iterable
from functools import cache
from importlib import resources

from engine.athlete.vocabulary import Equipment, Muscle
from engine.delivery.routines import Template
from engine.strength.exercise import Exercise
from engine.strength.exercises.catalogue import Catalogue
from engine.strength.exercises.matching import NameMatch, NameMatcher
from engine.strength.session import Section

SECTION_TEMPLATES = {Section.WARMUP: "79EF4E4F", Section.COOLDOWN: "527DA061"}
"""Hevy has next to no drills or stretches, so they are listed under its Warm Up and Stretching."""

_EQUIPMENT = {
    Equipment.BARBELL: "barbell",
    Equipment.DUMBBELL: "dumbbell",
    Equipment.KETTLEBELL: "kettlebell",
    Equipment.MACHINE: "machine",
    Equipment.BAND: "resistance_band",
    Equipment.SUSPENSION: "suspension",
}
_MUSCLES = {Muscle.ABS: "abdominals", Muscle.OBLIQUES: "abdominals", Muscle.QUADS: "quadriceps"}
_MUSCLES_NAMED_ALIKE = frozenset(
    {"shoulders", "biceps", "triceps", "forearms", "hamstrings", "calves", "glutes", "chest"}
    | {"abductors", "adductors", "lats", "upper_back", "traps", "lower_back", "neck"}
)


@cache
def built_in_templates() -> dict[str, str]:
    """Our exercise's id, by the id of each template."""
    text = (resources.files("engine.hevy") / "templates.csv").read_text("utf-8")
    rows = csv.DictReader(text.splitlines())
    return {id_: row["exercise"] for row in rows for id_ in row["templates"].split()}


def meaning_of(
    template_id: str, title: str, catalogue: Catalogue, matcher: NameMatcher, *, weighted: bool
) -> NameMatch:
    """What the athlete has said of a name comes first, then the id, and then the title."""
    if mapped := matcher.mapped(title):
        return mapped
    if exercise := catalogue.get(built_in_templates().get(template_id, "")):
        return NameMatch(exercise)
    return matcher.match(title, weighted=weighted)


class TemplateIndex:
    """One account's templates, by the exercise that each means."""

    def __init__(
        self, templates: Iterable[Template], catalogue: Catalogue, matcher: NameMatcher
    ) -> None:
        rank = {id_: n for n, id_ in enumerate(built_in_templates())}
        ordered = sorted(templates, key=lambda one: (rank.get(one.id, len(rank)), one.id))
        self.ids = frozenset(one.id for one in ordered)
        self._meant: dict[str, list[tuple[Template, NameMatch]]] = {}
        for one in ordered:
            match = meaning_of(one.id, one.title, catalogue, matcher, weighted=takes_weight(one))
            if match.exercise:
                self._meant.setdefault(match.exercise.id, []).append((one, match))

    def find(self, exercise_id: str, *, weighted: bool = False) -> tuple[Template, bool] | None:
        """The template, and whether the athlete logs it as a pair of dumbbells."""
        found = sorted(
            self._meant.get(exercise_id, ()),
            key=lambda pair: (not pair[1].mapped, takes_weight(pair[0]) != weighted),
        )
        return (found[0][0], found[0][1].pair) if found else None


def takes_weight(template: Template) -> bool:
    return template.type not in ("reps_only", "duration", "distance_duration")


def stand_in(exercise: Exercise) -> Template:
    """The template that an exercise will have once it is added."""
    kind = custom_template(exercise)["exercise_type"]
    return Template(id=f"new:{exercise.id}", title=exercise.name, type=kind, is_custom=True)


def custom_template(exercise: Exercise) -> dict[str, str]:
    if exercise.timed:
        kind = "weight_duration" if exercise.loadable else "duration"
    elif exercise.loadable:
        kind = "bodyweight_assisted_reps" if exercise.assisted else "weight_reps"
    else:
        kind = "reps_only"
    gear = (_EQUIPMENT[each] for each in exercise.equipment if each in _EQUIPMENT)
    muscles = (
        _MUSCLES.get(each, each.value)
        for each in exercise.muscles
        if each in _MUSCLES or each in _MUSCLES_NAMED_ALIKE
    )
    # On the way back its title must say which exercise it is.
    is_vague = exercise.name in exercise.short_names
    return {
        "title": exercise.name
        + (f" ({exercise.equipment[0].replace('_', ' ').title()})" if is_vague else ""),
        "exercise_type": kind,
        "equipment_category": next(gear, "other" if exercise.equipment else "none"),
        "muscle_group": next(muscles, "other"),
    }
