"""A model API on loopback, which records requests and gives the response that it is told to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer


def _framed(event):
    name = f"event: {event['type']}\n" if "type" in event else ""
    return f"{name}data: {json.dumps(event)}\n\n"


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.request_body = json.loads(self.rfile.read(int(self.headers["content-length"])))
        if self.server.events is None:
            kind, body = "application/json", json.dumps(self.server.response_body).encode()
        else:
            kind, body = "text/event-stream", "".join(map(_framed, self.server.events)).encode()
        self.send_response(200)
        self.send_header("content-type", kind)
        self.send_header("content-length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class Loopback(HTTPServer):
    """Serves `events` or else `response_body`, and keeps the last request in `request_body`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.request_body = self.response_body = self.events = None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def chat_completion(calls, finish_reason, prefix=""):
    tool_calls = [
        {
            "id": call["id"],
            "type": "function",
            "function": {"name": prefix + call["tool"], "arguments": json.dumps(call["arguments"])},
        }
        for call in calls
    ]
    message = {"role": "assistant", "content": None, "tool_calls": tool_calls}
    choice = {"index": 0, "finish_reason": finish_reason, "message": message}
    return {"id": "c1", "object": "chat.completion", "created": 0, "model": "m", "choices": [choice]}
