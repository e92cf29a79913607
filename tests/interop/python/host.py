"""The Rust host, the calls that every model makes to it, and what must come of them."""

import json
import os
import subprocess
import unittest
from pathlib import Path

CALLS = [
    {"id": f"call_{number}", **call}
    for number, call in enumerate(json.loads(Path(os.environ["INTEROP_CALLS"]).read_text()))
]


def _run(*arguments, stdin=None):
    command = [os.environ["INTEROP_HOST"], *arguments]
    return json.loads(
        subprocess.run(command, input=stdin, stdout=subprocess.PIPE, text=True, check=True).stdout
    )


def toolset(provider):
    return _run("toolset", provider)


def reply(provider, response):
    """Gives `messages` or `error`. The response is JSON text, as the SDK wrote it."""
    return _run("reply", provider, stdin=response)


def stream(provider, events):
    """Like `reply`, with the JSON text of each event."""
    return _run("stream", provider, stdin="\n".join(events))


def options(provider):
    return _run("options", provider)


class HostCase(unittest.TestCase):
    maxDiff = None

    def assert_answers(self, answers, calls=CALLS):
        """Takes the id and the payload of each result, in order."""
        self.assertEqual([call_id for call_id, _ in answers], [call["id"] for call in calls])
        for call, (_, payload) in zip(calls, answers, strict=True):
            if "error" in call:
                self.assertEqual(payload["error"]["code"], call["error"], call)
            else:
                self.assertEqual(payload, {"received": call["arguments"] | call.get("defaults", {})})

    def assert_flags(self, flags):
        """Takes whether each result is marked as an error."""
        self.assertEqual(flags, ["error" in call for call in CALLS])

    def assert_incomplete(self, provider, response):
        self.assertEqual(reply(provider, response)["error"]["code"], "incomplete_response")
