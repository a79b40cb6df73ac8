"""A local Gemini that speaks generateContent over HTTP, and gives the replies a test queued."""

import json
import threading
from collections import deque
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "fake-gemini-key-4f9a"


@dataclass
class Reply:
    body: object = None
    status: int = 200
    hangs: bool = False
    drops: bool = False


@dataclass
class Call:
    path: str
    key: str
    body: dict
    deadline_s: int

    @property
    def prompt(self):
        return self.body["contents"][0]["parts"][0]["text"]

    @property
    def thinking(self):
        return self.body["generationConfig"]["thinkingConfig"]["thinking_level"]


def says(answer, finish="STOP"):
    text = answer if isinstance(answer, str) else json.dumps(answer)
    content = {"role": "model", "parts": [{"text": text}]}
    return Reply({"candidates": [{"content": content, "finishReason": finish}]})


def fails(code, status, *details, message="The fake refuses."):
    error = {"code": code, "message": message, "status": status, "details": details}
    return Reply({"error": error}, code)


def quota(period, delay="0s"):
    violation = {"quotaId": f"GenerateRequestsPer{period}PerProjectPerModel-FreeTier"}
    return fails(429, "RESOURCE_EXHAUSTED", {"violations": [violation]}, {"retryDelay": delay})


BLOCKED = Reply({"promptFeedback": {"blockReason": "SAFETY"}})
BAD_KEY = fails(400, "INVALID_ARGUMENT", {"reason": "API_KEY_INVALID"}, message=f"Bad key {KEY}")
BAD_REGION = fails(
    400, "FAILED_PRECONDITION", message="User location is not supported for the API use."
)


def _refusal(call):
    """What Google refuses before any model sees it."""
    if call.deadline_s < 10:
        return fails(400, "INVALID_ARGUMENT", message="Minimum allowed deadline is 10s.")
    if "gemini-3.8-flash:" in call.path and call.thinking not in ("LOW", "MEDIUM", "HIGH"):
        message = f"Thinking level {call.thinking} is not supported for this model."
        return fails(400, "INVALID_ARGUMENT", message=message)
    return None


class FakeGemini(ThreadingHTTPServer):
    """Once the queue is empty it repeats `otherwise`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.calls = []
        self.queue = deque()
        self.otherwise = quota("Day")
        self.stopping = threading.Event()

    def will(self, *replies):
        self.queue.extend(r if isinstance(r, Reply) else says(r) for r in replies)

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.stopping.set()
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        fake = self.server
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        deadline_s = int(self.headers["X-Server-Timeout"])
        call = Call(self.path, self.headers["x-goog-api-key"], body, deadline_s)
        fake.calls.append(call)
        reply = _refusal(call) or (fake.queue.popleft() if fake.queue else fake.otherwise)
        if reply.hangs:
            fake.stopping.wait()
        if reply.hangs or reply.drops:
            return
        data = reply.body if isinstance(reply.body, bytes) else json.dumps(reply.body).encode()
        self.send_response(reply.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass
