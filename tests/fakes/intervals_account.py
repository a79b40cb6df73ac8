"""One account on the fake intervals.icu: its data, and what its owner can do by hand."""

import datetime as dt
import math
import uuid
from dataclasses import dataclass, field
from itertools import count

from tests.fakes.intervals_text import planned_load, read_workout, unrolled

CATEGORIES = {
    *("WORKOUT", "RACE_A", "RACE_B", "RACE_C", "NOTE", "PLAN", "HOLIDAY", "SICK", "INJURED"),
    *("TARGET", "SET_EFTP", "SET_FITNESS", "FITNESS_DAYS", "SEASON_START"),
}
_TIMED = {"WORKOUT", "RACE_A", "RACE_B", "RACE_C"}
_USUAL_ZONES = {
    "icu_power_zones": [55, 75, 90, 105, 120, 150, 999],
    "icu_sweet_spot_min": 84,
    "icu_sweet_spot_max": 97,
}
_ids = count(1001)


class RefusalError(Exception):
    def __init__(self, status, message):
        self.status, self.message = status, message


def _moment(day, time="00:00:00"):
    text = day.isoformat() if isinstance(day, dt.date) else day
    return text if "T" in text else f"{text}T{time}"


@dataclass
class FakeAccount:
    id: str
    key: str
    timezone: str | None = "UTC"
    ftp: int | None = 250
    indoor_ftp: int | None = None
    lthr: int | None = 165
    max_hr: int | None = 185
    resting_hr: int | None = 50
    status: str = "ACTIVE"
    """While it is DORMANT, what the athlete records goes to `missed`."""
    plan: str = "FREE"
    name: str = "Test athlete"
    folders: list = field(default_factory=list)
    last_seen: dt.date | None = None
    missed: list = field(default_factory=list)
    cycling: dict = field(default_factory=dict)
    """More fields of the Ride settings, such as `w_prime`."""
    bests: dict = field(default_factory=dict)
    """Activity id to watts by seconds."""
    laps: dict = field(default_factory=dict)
    """Activity id to seconds, watts and heart rate of each lap."""
    coaches: dict = field(default_factory=dict)
    """Coach's account id to READ or WRITE."""
    events: dict = field(default_factory=dict)
    activities: list = field(default_factory=list)
    wellness: dict = field(default_factory=dict)
    threads: dict = field(default_factory=dict)
    """Activity id to its comments."""
    rewrite_text: object = None
    """A function that the server applies to names and descriptions as it saves them."""

    @property
    def ours(self):
        """Microcycle's events, by day."""
        found = (
            e for e in self.events.values() if (e["external_id"] or "").startswith("microcycle:")
        )
        return sorted(found, key=lambda event: (event["start_date_local"], event["id"]))

    def add_event(self, day, category="WORKOUT", **fields):
        defaults = {"name": "By hand"} | ({"type": "Ride"} if category in _TIMED else {})
        return self.save(
            defaults | {"start_date_local": _moment(day), "category": category} | fields
        )

    def edit(self, event, **fields):
        return self.save(fields, self.events[event["id"]])

    def move(self, event, day):
        return self.edit(event, start_date_local=_moment(day))

    def remove(self, event):
        del self.events[event["id"]]

    def add_activity(self, day, *, minutes=60, load=60, paired=None, bests=None, laps=(), **fields):
        """A recorded ride unless `type` says otherwise. `paired` is an event.

        With `bests` it has a power meter, unless `device_watts` says otherwise.
        """
        activity = {
            "id": f"i{next(_ids)}",
            "icu_athlete_id": self.id,
            "start_date_local": _moment(day, "07:00:00"),
            "source": "GARMIN_CONNECT",
            "type": "Ride",
            "name": "Morning ride",
            "moving_time": minutes * 60,
            "elapsed_time": minutes * 60,
            "icu_training_load": load,
            "paired_event_id": paired and paired["id"],
            "compliance": 100.0 if paired else 0.0,
        }
        if bests:
            activity |= {"device_watts": True, "icu_ftp": self.ftp, **_USUAL_ZONES}
        activity |= fields
        self.bests[activity["id"]], self.laps[activity["id"]] = bests, laps
        (self.activities if self.status == "ACTIVE" else self.missed).append(activity)
        return activity

    def add_stub(self, day):
        """An activity that came through Strava, of which the service tells nothing."""
        stub = {
            "id": str(next(_ids)),
            "icu_athlete_id": self.id,
            "start_date_local": _moment(day, "18:00:00"),
            "source": "STRAVA",
            "_note": "STRAVA activities are not available via the API",
        }
        self.activities.append(stub)
        return stub

    def add_comment(self, activity, content, by=None, **fields):
        """`by` is another athlete's id. To delete it, set its `deleted`."""
        activity.setdefault("icu_chat_id", next(_ids))
        comment = {"id": next(_ids), "athlete_id": by or self.id, "type": "TEXT", "deleted": None}
        self.threads.setdefault(activity["id"], []).append(
            comment := comment | {"content": content} | fields
        )
        return comment

    def set_wellness(self, day, **fields):
        self.wellness.setdefault(str(day), {}).update(fields)

    def record(self, permission):
        cycling = {"types": ["Ride", "VirtualRide", "GravelRide"], "ftp": self.ftp}
        cycling |= {"indoor_ftp": self.indoor_ftp, "lthr": self.lthr, "max_hr": self.max_hr}
        # It is fitted to whatever was ridden lately, so it is often far under FTP.
        model = {
            "type": "FFT_CURVES",
            "criticalPower": (self.ftp or 250) * 6 // 7,
            "wPrime": 12_000,
        }
        cycling |= {"mmp_model": model} | self.cycling
        return {
            "id": self.id,
            "name": self.name,
            "email": f"{self.id}@example.com",
            "icu_api_key": self.key,
            "icu_permission": permission,
            "icu_resting_hr": self.resting_hr,
            "icu_last_seen": self.last_seen and f"{self.last_seen}T08:30:00.000+00:00",
            "status": self.status,
            "plan": self.plan,
            "timezone": self.timezone,
            "sportSettings": [{"types": ["Run"], "lthr": 172, "max_hr": 192}, cycling],
        }

    def set_cycling(self, fields):
        """Only what is sent changes."""
        for name, value in fields.items():
            if name in ("ftp", "indoor_ftp", "lthr", "max_hr"):
                setattr(self, name, value)
            else:
                self.cycling[name] = value
        return self.record(None)["sportSettings"][-1]

    def power_curves(self, activities, secs):
        """A curve stops at the length of its ride. Estimated watts have one too."""
        curves = [
            {
                "id": one["id"],
                "start_date_local": one["start_date_local"],
                "watts": [bests.get(s, 0) for s in secs if s <= one["elapsed_time"]],
            }
            for one in activities
            if (bests := self.bests.get(one["id"]))
        ]
        return {"secs": secs, "curves": curves}

    def intervals(self, activity):
        """Every lap is WORK and has no label, the warm-up and the rests too."""
        if "_note" in activity:
            raise RefusalError(422, "Cannot read Strava activities via the API")
        laps = [
            {"type": "WORK", "label": None, "moving_time": seconds, "elapsed_time": seconds}
            | {"average_watts": watts, "average_heartrate": heart_rate}
            for seconds, watts, heart_rate in self.laps.get(activity["id"], ())
        ]
        analyzed = activity.get("analyzed", f"{activity['start_date_local']}.000+00:00")
        return {"id": activity["id"], "analyzed": analyzed, "icu_intervals": laps}

    def wellness_rows(self, first, last, today):
        """From today on, planned load counts as if it had been done."""
        loads = {}
        planned = (e for e in self.events.values() if e["start_date_local"][:10] >= str(today))
        for item in (*self.activities, *planned):
            day, load = item["start_date_local"][:10], item.get("icu_training_load") or 0
            fitness, fatigue = loads.get(day, (0, 0))
            loads[day] = fitness + load * (item.get("type") != "WeightTraining"), fatigue + load
        rows, ctl, atl = [], 0.0, 0.0
        day = dt.date.fromisoformat(min([*loads, *self.wellness], default="9999-01-01"))
        while day <= last:
            fitness, fatigue = loads.get(str(day), (0, 0))
            ctl += (fitness - ctl) * (1 - math.exp(-1 / 42))
            atl += (fatigue - atl) * (1 - math.exp(-1 / 7))
            row = {"id": str(day), "ctl": ctl, "atl": atl, "hrv": None, "restingHR": None}
            row |= {"sportInfo": None, "tempWeight": False, "tempRestingHR": False}
            row |= self.wellness.get(str(day), {})
            ctl, atl = row["ctl"] or 0.0, row["atl"] or 0.0
            rows += [row] if day >= first else []
            day += dt.timedelta(days=1)
        return rows

    def upsert(self, fields):
        key = fields.get("external_id")
        known = (event for event in self.events.values() if key and event["external_id"] == key)
        return self.save(fields, next(known, None))

    def save(self, fields, existing=None):
        """Create or change an event. Fields that are left out or null stay as they were."""
        given = {name: value for name, value in fields.items() if value is not None}
        given = {
            n: v for n, v in given.items() if n not in ("id", "uid", "icu_ftp", "icu_intensity")
        }
        event = (existing or self._blank()) | given
        _check(event)
        for name in given.keys() & {"name", "description"} if self.rewrite_text else ():
            event[name] = self.rewrite_text(event[name])
        if event["category"] not in _TIMED:
            event["start_date_local"] = _moment(event["start_date_local"][:10])
        if "start_date_local" in given and "end_date_local" not in given:
            day = dt.date.fromisoformat(event["start_date_local"][:10])
            event["end_date_local"] = _moment(day + dt.timedelta(days=1))
        if "description" in given and event["category"] == "WORKOUT":
            self._read_description(event, given)
        if event["moving_time"] and event["icu_training_load"]:
            event["icu_intensity"] = 60 * math.sqrt(
                event["icu_training_load"] * 100 / event["moving_time"]
            )
        self.events[event["id"]] = event
        return event

    def _blank(self):
        absent = ("external_id", "type", "name", "description", "indoor", "moving_time")
        absent += ("icu_training_load", "workout_doc", "push_errors", "oauth_client_id")
        given = {"athlete_id": self.id, "created_by_id": self.id, "training_availability": "NORMAL"}
        return dict.fromkeys(absent) | given | {"id": next(_ids), "uid": str(uuid.uuid4())}

    def _read_description(self, event, given):
        had_steps = bool(event["workout_doc"] and event["workout_doc"]["steps"])
        steps = read_workout(event["description"])
        seconds = sum(step["duration"] for step in unrolled(steps))
        event["workout_doc"] = {"steps": steps, "duration": seconds}
        if steps:
            event["moving_time"] = seconds
            event["icu_training_load"] = planned_load(
                steps,
                ftp=(event["indoor"] and self.indoor_ftp) or self.ftp or 250,
                lthr=self.lthr or 165,
                max_hr=self.max_hr or 185,
                resting_hr=self.resting_hr or 60,
            )
        elif had_steps:
            event |= {name: given.get(name) for name in ("moving_time", "icu_training_load")}


def _check(event):
    if event.get("category") not in CATEGORIES:
        raise RefusalError(400, "JSON parse error")
    if len(event.get("start_date_local", "")) != len("2027-01-04T00:00:00"):
        raise RefusalError(422, "Invalid start date")
    if event["category"] in _TIMED | {"TARGET"} and not event["type"]:
        raise RefusalError(422, "type is required")
    if event["category"] == "NOTE" and not event["name"]:
        raise RefusalError(422, "name is required")
