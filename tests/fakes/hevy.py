"""A local Hevy over HTTP, with the quirks that its clients report. It imports no engine code."""

import copy
import datetime as dt
import json
import math
import threading
import uuid
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import count
from urllib.parse import parse_qsl, urlsplit

ROUTINE_KEYS = {"title", "notes", "exercises"}
EXERCISE_KEYS = {"exercise_template_id", "superset_id", "rest_seconds", "notes", "sets"}
AMOUNTS = ("weight_kg", "reps", "distance_meters", "duration_seconds", "custom_metric")
SET_KEYS = {"type", "rep_range", *AMOUNTS}
LISTED_TYPES = {"bodyweight_assisted_reps": "bodyweight_assisted"}


class RefusalError(Exception):
    def __init__(self, status, body):
        self.status, self.body = status, body


@dataclass
class Exchange:
    method: str
    path: str
    query: dict
    body: object
    key: str | None
    status: int | None = None
    reply: object = None

    @property
    def route(self):
        return f"{self.method} {self.path}"


@dataclass
class Fault:
    """A status; `drop` or `hang` before the work; `lost` after it; `late`; or `garbage`."""

    kind: int | str
    on: str = ""
    skip: int = 0
    times: int = 1


class HevyAccount:
    def __init__(self, service, name):
        self.service, self.name, self.key = service, name, f"hevy-k3y-of-{name}"
        self.routines, self.folders, self.custom = {}, [], []
        self.workouts, self.deleted = {}, {}

    @property
    def templates(self):
        return [*self.service.templates, *self.custom]

    @property
    def titles(self):
        return sorted(routine["title"] for routine in self.routines.values())

    def routine(self, start):
        [found] = [one for one in self.routines.values() if one["title"].startswith(start)]
        return found

    def lift(self, start, exercises, title="Gym", routine_id=None, minutes=50):
        """Finish a workout, as the app does."""
        workout = {
            "id": self.service.new_id(),
            "title": title,
            "routine_id": routine_id,
            "description": "",
            "start_time": start.isoformat(),
            "end_time": (start + dt.timedelta(minutes=minutes)).isoformat(),
            "created_at": self.service.stamp(),
            "exercises": self._stored(exercises, without="rest_seconds"),
        }
        self.workouts[workout["id"]] = workout
        return self.save(workout)

    def follow(self, routine, start):
        exercises = copy.deepcopy(routine["exercises"])
        return self.lift(start, exercises, routine["title"], routine["id"])

    def save(self, workout):
        workout["updated_at"] = self.service.stamp()
        return workout

    def delete(self, workout):
        del self.workouts[workout["id"]]
        self.deleted[workout["id"]] = self.service.stamp()

    def events(self, since):
        updated = [
            (w["updated_at"], {"type": "updated", "workout": w}) for w in self.workouts.values()
        ]
        deleted = [
            (at, {"type": "deleted", "id": id_, "deleted_at": at})
            for id_, at in self.deleted.items()
        ]
        since, read = dt.datetime.fromisoformat(since), dt.datetime.fromisoformat
        events = sorted([*updated, *deleted], key=lambda pair: pair[0], reverse=True)
        return [event for at, event in events if read(at) >= since]

    def add_folder(self, title):
        stamps = dict.fromkeys(("created_at", "updated_at"), self.service.stamp())
        self.folders.insert(0, {"id": next(self.service.numbers), "title": title, **stamps})
        return self.folders[0]

    def add_template(self, fields):
        kind = fields["exercise_type"]
        template = {
            "id": self.service.new_id(),
            "title": fields["title"],
            "type": LISTED_TYPES.get(kind, kind),
            "is_custom": True,
        }
        self.custom.append(template)
        return template["id"]

    def write_routine(self, fields, routine_id=None):
        """The whole of it is replaced, and its own notes are never given back."""
        exercises = fields.get("exercises") or []
        sets = [one for exercise in exercises for one in exercise["sets"]]
        unknown = fields.keys() - ROUTINE_KEYS - (set() if routine_id else {"folder_id"})
        unknown |= {key for one in exercises for key in one} - EXERCISE_KEYS
        unknown |= {key for one in sets for key in one} - SET_KEYS
        known = {template["id"] for template in self.templates}
        if unknown or not exercises or len(sets) > 150:
            raise RefusalError(400, {"error": f"Invalid routine {sorted(unknown)}"})
        if any(one["exercise_template_id"] not in known for one in exercises):
            raise RefusalError(400, {"error": "Found invalid exercise template id"})
        if routine_id is None:
            if fields.get("folder_id", 0) not in {None, *(one["id"] for one in self.folders)}:
                raise RefusalError(400, {"error": "Invalid routine folder id"})
            routine_id = self.service.new_id()
            first = {"folder_id": fields["folder_id"], "created_at": self.service.stamp()}
            self.routines[routine_id] = {"id": routine_id, **first}
        self.routines[routine_id] |= {
            "title": fields["title"],
            "updated_at": self.service.stamp(),
            "exercises": self._stored(exercises),
        }
        return self.routines[routine_id]

    def _stored(self, exercises, without=None):
        titles = {template["id"]: template["title"] for template in self.templates}
        blank = {"type": "normal", **dict.fromkeys(AMOUNTS)}
        return [
            {"superset_id": None, "notes": "", "title": titles[one["exercise_template_id"]]}
            | {key: value for key, value in one.items() if key != without}
            | {"index": n, "sets": [blank | s | {"index": i} for i, s in enumerate(one["sets"])]}
            for n, one in enumerate(exercises)
        ]


class FakeHevy:
    """`with FakeHevy(templates) as service:`. `service.me` is one account."""

    def __init__(self, templates):
        self.templates = [{"is_custom": False} | one for one in templates]
        self.accounts, self.requests, self.faults, self.in_flight = {}, [], [], []
        self.numbers = count(1)
        self.now = dt.datetime(2027, 1, 3, 17, tzinfo=dt.UTC)
        self.answers = "list"
        """How a routine comes back from a write: `list`, `wrapped`, `bare` or `empty`."""
        self.me = self.add_account("me")
        self._closing, self._lock = threading.Event(), threading.Lock()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        quick = {"HEVY_RATE_PER_S": "10000", "HEVY_BACKOFF_S": "0.001", "HEVY_TIMEOUT_S": "30"}
        return {"HEVY_BASE_URL": self.url, "HEVY_API_KEY": self.me.key, **quick}

    @property
    def writes(self):
        return [request for request in self.requests if request.method != "GET"]

    def add_account(self, name):
        account = HevyAccount(self, name)
        return self.accounts.setdefault(account.key, account)

    def new_id(self):
        return str(uuid.uuid5(uuid.NAMESPACE_OID, str(next(self.numbers))))

    def stamp(self):
        return f"{self.now:%Y-%m-%dT%H:%M:%S}.000Z"

    def fail(self, kind, on="", **options):
        self.faults.append(Fault(kind, on, **options))

    def recover(self):
        """The faults stop, and the writes that were `late` land."""
        self.faults.clear()
        while self.in_flight:
            self._serve(self.in_flight.pop(0))

    def respond(self, request):
        """A status and a body, or None to hang up."""
        with self._lock:
            self.requests.append(request)
            kind = self._fault_for(request)
            if isinstance(kind, int):
                return kind, "Something went wrong"
            if kind == "late" and request.method != "GET":
                self.in_flight.append(request)
            if kind in (None, "lost", "garbage"):
                request.status, request.reply = copy.deepcopy(self._serve(request))
        if kind == "hang":
            self._closing.wait()
        if kind == "garbage":
            return 200, "<html>"
        return None if kind else (request.status, request.reply)

    def _fault_for(self, request):
        for fault in self.faults:
            if fault.times and request.route.startswith(fault.on):
                if not fault.skip:
                    fault.times -= 1
                    return fault.kind
                fault.skip -= 1
        return None

    def _serve(self, request):
        if (account := self.accounts.get(request.key)) is None:
            return 401, "InvalidApiKey"
        try:
            return (self._read if request.method == "GET" else self._write)(request, account)
        except RefusalError as refusal:
            return refusal.status, refusal.body

    def _read(self, request, account):
        name = request.path.strip("/")
        if name == "user/info":
            return 200, {"data": {"id": f"user-{account.name}", "name": account.name}}
        if name == "workouts/events":
            events = account.events(request.query["since"]) if "since" in request.query else []
            return _page(request, "events" if events else "workouts", events)
        if routine := account.routines.get(name.removeprefix("routines/")):
            return 200, {"routine": routine}
        listed = {
            "workouts": sorted(account.workouts.values(), key=lambda w: w["start_time"])[::-1],
            "routines": [*account.routines.values()],
            "routine_folders": [one | {"index": n} for n, one in enumerate(account.folders)],
            "exercise_templates": account.templates,
        }
        return _page(request, name, listed[name]) if name in listed else (404, "Not found")

    def _write(self, request, account):
        if request.route == "POST /routine_folders":
            folder = account.add_folder(request.body["routine_folder"]["title"])
            return 201, {"routine_folder": folder}
        if request.route == "POST /exercise_templates":
            return 200, account.add_template(request.body["exercise"])
        routine_id = request.path.removeprefix("/routines/") if request.method == "PUT" else None
        if request.route != "POST /routines" and routine_id not in account.routines:
            return 404, "Not found"
        one = account.write_routine(request.body["routine"], routine_id)
        forms = {"list": {"routine": [one]}, "wrapped": {"routine": one}, "bare": one, "empty": ""}
        return 200 if routine_id else 201, forms[self.answers]


def _page(request, name, items):
    page, size = int(request.query.get("page", 1)), int(request.query.get("pageSize", 5))
    pages = max(1, math.ceil(len(items) / size))
    if size > (100 if name == "exercise_templates" else 10):
        return 400, {"error": "pageSize is too large"}
    if page > pages:
        return 404, "Page not found"
    return 200, {"page": page, "page_count": pages, name: items[(page - 1) * size : page * size]}


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        url, data = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        path, query = url.path.removeprefix("/v1"), dict(parse_qsl(url.query))
        body = json.loads(data) if data else None
        request = Exchange(self.command, path, query, body, self.headers["api-key"])
        if answer := self.server.service.respond(request):
            status, reply = answer
            data = (reply if isinstance(reply, str) else json.dumps(reply)).encode()
            self.send_response(status)
            self.send_header("Content-Length", str(len(data)))
            self.end_headers()
            self.wfile.write(data)

    do_GET = do_POST = do_PUT = _handle  # noqa: N815

    def log_message(self, *_):
        pass
