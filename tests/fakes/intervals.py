"""A local intervals.icu over HTTP, with the quirks that have been reported and faults on demand."""

import base64
import datetime as dt
import json
import os
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.fakes.intervals_account import FakeAccount, RefusalError

_ATHLETES = "/api/v1/athletes"
FIREWALL_PAGE = "<!DOCTYPE html><title>Access denied</title>error code: 1010"


@dataclass
class Request:
    method: str
    path: str
    query: dict
    body: object
    headers: dict
    at: float = field(default_factory=time.time)
    reply: object = None

    @property
    def athlete(self):
        """The id in the path: an athlete's, or for `GET /intervals` an activity's."""
        return "0" if self.path == _ATHLETES else self.path.split("/")[4]

    @property
    def route(self):
        """Such as `GET /events` or `POST /events/bulk`; `GET /` is the athlete record."""
        if self.path == _ATHLETES:
            return f"{self.method} /athletes"
        rest = "/".join(self.path.split("/")[5:])
        return f"{self.method} /{re.sub(r'[0-9]+$', '{id}', rest)}"


@dataclass
class Fault:
    """What goes wrong with the next `times` requests that match `on` and `athlete`.

    `kind` is an HTTP status, or one of:
    `firewall` (an HTML 403), `firewall line` (a 403 of plain text),
    `garbage` (200 that is not JSON), `drop` (hang up, nothing done),
    `timeout` (stall, nothing done), `lost` (done, then hang up), `partial` (half of a bulk write,
    then 500), `short` (half of a bulk write, then 200), `empty` (200 with `[]`, nothing done).
    """

    kind: int | str
    on: str = ""
    times: float = 1
    athlete: str | None = None
    retry_after: object = None
    skip: int = 0
    """How many matching requests go through first."""


class FakeIntervals:
    """`with FakeIntervals() as service:`. `service.me` owns `service.key`."""

    def __init__(self):
        self.accounts = {}
        self.me = self.add_account("i1")
        self.key = self.me.key
        self.requests = []
        self.faults = []
        self.before = self.after = lambda request: None
        """Called around each request, for things that happen meanwhile."""
        self.left_out = {}
        """Fields that replies lack, by route."""
        self.today = None
        self._lock = threading.Condition()

    def __enter__(self):
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        self.url = f"http://127.0.0.1:{self._server.server_port}/api/v1"
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    @property
    def environment(self):
        """Variables that point Microcycle here, and spare it the waits."""
        return {
            "INTERVALS_BASE_URL": self.url,
            "INTERVALS_API_KEY": self.key,
            "INTERVALS_RATE_PER_S": "10000",
            "INTERVALS_BACKOFF_S": "0.001",
        }

    @property
    def writes(self):
        return [request for request in self.requests if request.method != "GET"]

    def add_account(self, account_id, *, coached=None, **fields):
        """Another athlete. `coached` is what `service.key` may do there: READ or WRITE."""
        account = FakeAccount(account_id, f"k3y-of-{account_id}-s3cret", **fields)
        if coached:
            account.coaches[self.me.id] = coached
        self.accounts[account_id] = account
        return account

    def fail(self, kind, on="", **options):
        self.faults.append(Fault(kind, on, **options))

    def respond(self, request):
        """Status, body and headers; or `drop` or `timeout` for no reply."""
        with self._lock:
            self.requests.append(request)
            self.before(request)
            fault = self._use_fault(request)
            reply = self._with_fault(request, fault) if fault else self._serve(request)
            self.after(request)
            self._lock.notify_all()
            return reply

    def fault_for(self, request):
        """The fault that this request would meet if it came next."""
        return next((fault for fault in self._matching(request) if not fault.skip), None)

    def wait_for_request(self, number):
        """Until the request that follows the first `number` has been dealt with."""
        with self._lock:
            self._lock.wait_for(lambda: len(self.requests) > number, timeout=5)

    def _matching(self, request):
        return [
            fault
            for fault in self.faults
            if fault.times > 0
            and fault.on in ("", request.method, request.route)
            and fault.athlete in (None, request.athlete)
        ]

    def _use_fault(self, request):
        for fault in self._matching(request):
            if not fault.skip:
                fault.times -= 1
                return fault
            fault.skip -= 1
        return None

    def _with_fault(self, request, fault):
        match fault.kind:
            case "drop" | "timeout":
                return fault.kind
            case "lost":
                self._serve(request)
                return "drop"
            case "partial" | "short":
                if isinstance(request.body, list):
                    request.body = request.body[: len(request.body) // 2]
                reply = self._serve(request)
                return reply if fault.kind == "short" else (500, {"error": "Server error"}, {})
            case "firewall":
                return 403, FIREWALL_PAGE, {}
            case "firewall line":
                return 403, "error code: 1010", {}
            case "garbage":
                return 200, "<html>Back soon</html>", {}
            case "empty":
                return 200, [], {}
        pause = {} if fault.retry_after is None else {"Retry-After": str(fault.retry_after)}
        return fault.kind, {"status": fault.kind, "error": "Injected fault"}, pause

    def _serve(self, request):
        if request.headers.get("user-agent", "Python-urllib").startswith("Python-urllib"):
            return 403, FIREWALL_PAGE, {}
        try:
            request.reply = json.loads(json.dumps(self._route(request, *self._authorise(request))))
        except RefusalError as refusal:
            return refusal.status, {"status": refusal.status, "error": refusal.message}, {}
        for item in request.reply if isinstance(request.reply, list) else [request.reply]:
            for name in self.left_out.get(request.route, ()):
                del item[name]
        return 200, request.reply, {}

    def _authorise(self, request):
        if not request.path.startswith((_ATHLETES, "/api/v1/athlete/", "/api/v1/activity/")):
            raise RefusalError(404, "Not found")
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme == "Bearer":
            raise RefusalError(403, "Access denied")
        login = base64.b64decode(token).decode()
        caller = next((a for a in self.accounts.values() if login == f"API_KEY:{a.key}"), None)
        if caller is None:
            raise RefusalError(401, "Unauthorized")
        account = caller if request.athlete == "0" else self.accounts.get(request.athlete)
        if request.path.startswith("/api/v1/activity/"):
            account = next((a for a in self.accounts.values() if _activity(a, request)), caller)
        if account is caller:
            return account, None
        permission = account and account.coaches.get(caller.id)
        if not permission or (permission == "READ" and request.method != "GET"):
            raise RefusalError(403, "Access denied")
        return account, permission

    def _route(self, request, account, permission):
        query, today = request.query, self._today()
        first = query.get("oldest", str(today))[:10]
        last = query.get("newest", str(today + dt.timedelta(days=6)))[:10]

        def within(items):
            found = (item for item in items if first <= item["start_date_local"][:10] <= last)
            return sorted(found, key=lambda item: item["start_date_local"])

        match request.route:
            case "GET /":
                return account.record(permission)
            case "GET /athletes":
                others = (one for one in self.accounts.values() if account.id in one.coaches)
                return [account.record(None), *(o.record(o.coaches[account.id]) for o in others)]
            case "GET /folders":
                return account.folders
            case "GET /sport-settings":
                return account.record(permission)["sportSettings"]
            case "GET /events":
                return within(account.events.values())
            case "GET /events/{id}" if event := account.events.get(
                int(request.path.split("/")[-1])
            ):
                return event
            case "GET /activities" if "oldest" in query:
                return [_trimmed(a, query.get("fields")) for a in within(account.activities)][::-1]
            case "GET /activity-power-curves" if {"oldest", "newest"} <= query.keys():
                secs = [int(seconds) for seconds in query["secs"].split(",")]
                return account.power_curves(within(account.activities), secs)
            case "GET /wellness":
                return account.wellness_rows(*map(dt.date.fromisoformat, (first, last)), today)
            case "GET /intervals" if activity := _activity(account, request):
                return account.intervals(activity)
        return self._write(request, account)

    def _thread(self, request, account, activity):
        if "_note" in activity:
            raise RefusalError(422, "Cannot read Strava activities via the API")
        if request.method == "GET":
            return account.threads.get(activity["id"], [])
        is_new = activity["id"] not in account.threads
        posted = account.add_comment(activity, request.body["content"])
        return {"id": posted["id"], "new_chat": {"id": activity["icu_chat_id"]} if is_new else None}

    def _write(self, request, account):
        match request.route:
            case "GET /messages" | "POST /messages" if activity := _activity(account, request):
                return self._thread(request, account, activity)
            case "PUT /sport-settings/Ride":
                if "recalcHrZones" not in request.query:
                    raise RefusalError(400, "Required parameter 'recalcHrZones' is not present")
                return account.set_cycling(request.body)
            case "POST /events":
                return account.save(request.body)
            case "POST /events/bulk":
                save = account.upsert if request.query.get("upsert") == "true" else account.save
                return [save(fields) for fields in request.body]
            case "PUT /events/bulk-delete":
                return {"eventsDeleted": _delete(account, request.body)}
        raise RefusalError(404, "Not found")

    def _today(self):
        now = os.environ.get("MICROCYCLE_NOW") or dt.datetime.now(dt.UTC).isoformat()
        return self.today or dt.date.fromisoformat(now[:10])


def _activity(account, request):
    return next((one for one in account.activities if one["id"] == request.athlete), None)


def _trimmed(activity, fields):
    if not fields or "_note" in activity:
        return activity
    return {n: v for n, v in activity.items() if n in fields.split(",") and v is not None}


def _delete(account, doomed):
    wanted = {pair for item in doomed for pair in item.items()}
    found = [
        event
        for event in account.events.values()
        if {("id", event["id"]), ("external_id", event["external_id"])} & wanted
    ]
    for event in found:
        account.remove(event)
    return len(found)


class _Handler(BaseHTTPRequestHandler):
    def _handle(self):
        url, raw = urlsplit(self.path), self.rfile.read(int(self.headers["Content-Length"] or 0))
        headers = {name.lower(): value for name, value in self.headers.items()}
        body = json.loads(raw) if raw else None
        request = Request(self.command, url.path, dict(parse_qsl(url.query)), body, headers)
        reply = self.server.service.respond(request)
        if reply == "timeout":
            self.rfile.read(1)  # returns when the client gives up
        if isinstance(reply, str):
            return
        status, content, extra = reply
        is_page = isinstance(content, str)
        data = (content if is_page else json.dumps(content)).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "text/html" if is_page else "application/json")
            for name, value in (extra | {"Content-Length": len(data)}).items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)
        except ConnectionError:
            pass  # the client was killed

    do_GET = do_POST = do_PUT = do_DELETE = _handle  # noqa: N815

    def log_message(self, *_):
        pass
