"""The official Python MCP client against `examples/back-office`, over HTTP, on each revision."""

import asyncio
import base64
import json
import os
import re
import subprocess
import unittest
import urllib.error
import urllib.parse
import urllib.request
from contextlib import asynccontextmanager

from mcp import Client
from mcp.client.streamable_http import create_mcp_http_client, streamable_http_client
from mcp.shared.exceptions import MCPError
from mcp.types import ElicitResult

CUSTOMER = {"customer_id": "00000000-0000-4000-8000-0000000000c1"}
ORDER = CUSTOMER | {"order_id": "00000000-0000-4000-8000-0000000000a1"}
REFUND = "shop_refund_issue"
YES = ElicitResult(action="accept", content={"approve": True})
NOES = [
    ElicitResult(action="decline"),
    ElicitResult(action="accept", content={"approve": False}),
]


def refund(amount, reference="r1"):
    return ORDER | {"reference": reference, "amount": amount, "currency": "EUR"}


def error_of(result):
    return json.loads(result.content[0].text)["error"]


class Office(unittest.IsolatedAsyncioTestCase):
    mode = "auto"

    def setUp(self):
        command = [os.environ["INTEROP_BACK_OFFICE"], "--mcp", "0"]
        server = self.enterContext(
            subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        )
        self.addCleanup(server.kill)
        self.address = json.loads(server.stdout.readline())
        self.audit = server.stdout
        self.questions = []

    @asynccontextmanager
    async def connect(self, user, answer=None, on_request=None):
        """`answer` is an answer to every form, or an async function that gives one."""

        async def elicit(_, params):
            self.questions.append(params.message)
            return await answer() if callable(answer) else answer

        headers = {"Authorization": f"Bearer {self.address['tokens'][user]}"}
        async with create_mcp_http_client(headers=headers) as http:
            http.event_hooks["request"].extend([on_request] if on_request else [])
            transport = streamable_http_client(self.address["url"], http_client=http)
            async with Client(transport, mode=self.mode, elicitation_callback=answer and elicit) as client:
                yield client

    async def call(self, user, name, arguments, answer=None):
        async with self.connect(user, answer) as client:
            return await client.call_tool(name, arguments)

    def reviews(self, user, approves=False):
        """The ids of the calls on this user's review page, which they can approve too."""
        browser = urllib.request.build_opener(urllib.request.HTTPCookieProcessor())
        with browser.open(self.address["pages"][user]) as response:
            url, page = response.url, response.read().decode()
        forms = dict.fromkeys(re.findall(r'name="form_key" value="(\w+)"><input [^>]* value="([^"]+)"', page))
        for key, call in forms if approves else []:
            browser.open(
                url, urllib.parse.urlencode({"form_key": key, "id": call, "action": "approve"}).encode()
            ).close()
        return [call for _, call in forms]

    async def until_refunded(self, amounts):
        """Waits for the office's worker."""
        async with asyncio.timeout(30):
            while await self.refunded() != amounts:
                await asyncio.sleep(0.1)

    async def refunded(self):
        listed = await self.call("viewer", "shop_refund_list", CUSTOMER)
        return [entry["amount"] for entry in json.loads(listed.content[0].text)]


class EachRevision:
    async def test_each_caller_has_a_list_and_a_tenant(self):
        for user, count in [("clerk", 15), ("viewer", 8)]:
            async with self.connect(user) as client:
                self.assertEqual(len((await client.list_tools()).tools), count)
        self.assertEqual(error_of(await self.call("neighbour", "shop_order_get", ORDER))["code"], "denied")

    async def test_an_invoice_is_an_image(self):
        text, image = (await self.call("viewer", "shop_invoice_show", ORDER)).content
        self.assertEqual((image.mime_type, base64.b64decode(image.data)[:4]), ("image/png", b"\x89PNG"))
        self.assertNotIn(image.data[:20], text.text)

    async def test_the_requester_approves_by_elicitation(self):
        result = await self.call("clerk", REFUND, refund("600.00"), YES)
        self.assertEqual(result.structured_content["amount"], "600.00")
        [question] = self.questions
        self.assertIn('"amount":"600.00"', question)
        self.assertEqual(await self.refunded(), ["600.00"])
        for ending in ["pending large", "completed"]:
            self.assertIn(f"audit: clerk shop.refund.issue {ending}", self.audit.readline())

    async def test_a_refund_that_is_tried_again_is_paid_once(self):
        first, repeat, other = [
            await self.call("clerk", REFUND, refund(*each))
            for each in [("18.00", "r1"), ("18", "r1"), ("18.00", "r2")]
        ]
        self.assertEqual([first.is_error, repeat.is_error, other.is_error], [False, True, False])
        self.assertIn(first.structured_content["id"], repeat.content[0].text)
        self.assertEqual(await self.refunded(), ["18.00", "18.00"])

    async def test_a_supervisor_is_not_asked_about_a_call_of_their_own(self):
        error = error_of(await self.call("supervisor-1", REFUND, refund("12000"), YES))
        self.assertEqual((error["code"], self.questions), ("approval_required", []))

    async def test_two_supervisors_take_a_call_from_the_inbox(self):
        await self.call("clerk", REFUND, refund("12000"), YES)
        self.assertEqual(self.reviews("neighbour") + self.reviews("viewer"), [])
        await self.call("clerk", REFUND, refund("12000.00"), YES)
        self.assertEqual(len(self.reviews("supervisor-1", approves=True)), 1)
        self.assertEqual((self.reviews("supervisor-1"), await self.refunded()), ([], []))
        self.reviews("supervisor-2", approves=True)
        await self.until_refunded(["12000"])

    async def test_the_requester_can_ask_not_to_be_asked_again(self):
        always = ElicitResult(action="accept", content={"approve": True, "remember": True})
        for reference in ["r1", "r2"]:
            self.assertFalse((await self.call("clerk", REFUND, refund("600", reference), always)).is_error)
        self.assertEqual(len(self.questions), 1)

    async def test_closing_the_form_is_no_answer_and_ends_only_a_call_that_was_not_waiting(self):
        closed = ElicitResult(action="cancel")
        self.assertIn(
            "Nobody answered", error_of(await self.call("clerk", REFUND, refund("600"), closed))["message"]
        )
        self.assertEqual(self.reviews("clerk"), [])
        for answer in [None, closed]:
            self.assertEqual(
                error_of(await self.call("clerk", REFUND, refund("600"), answer))["code"], "approval_required"
            )
        self.assertEqual((len(self.questions), len(self.reviews("clerk"))), (2, 1))

    async def test_declining_runs_nothing(self):
        for answer in NOES:
            self.assertEqual(
                error_of(await self.call("clerk", REFUND, refund("600"), answer))["code"], "denied"
            )
        self.assertEqual((len(self.questions), await self.refunded()), (len(NOES), []))

    async def test_other_reviewers_and_a_client_without_forms_go_to_the_inbox(self):
        for amount, answer in [("12000", YES), ("600", None)]:
            error = error_of(await self.call("clerk", REFUND, refund(amount, amount), answer))
            self.assertEqual(error["code"], "approval_required")
        self.assertEqual(len(self.reviews("supervisor-1")), 2)
        self.assertEqual((self.questions, await self.refunded()), ([], []))


class Handshake(EachRevision, Office):
    mode = "legacy"

    async def test_a_call_that_is_cancelled_before_its_handler_starts_does_not_start(self):
        was_cancelled = asyncio.Event()

        async def note(request):
            if b"notifications/cancelled" in request.content:
                was_cancelled.set()

        async def cancel_and_approve():
            calling.cancel()
            await was_cancelled.wait()
            await self.refunded()
            return YES

        async with asyncio.timeout(30), self.connect("clerk", cancel_and_approve, note) as client:
            calling = asyncio.create_task(client.call_tool(REFUND, refund("600")))
            with self.assertRaises(asyncio.CancelledError):
                await calling
            await was_cancelled.wait()
            # The office's worker would have run an approved call by now.
            await asyncio.sleep(2)
        self.assertEqual((len(self.questions), await self.refunded()), (1, []))


class Stateless(EachRevision, Office):
    async def once(self, user, amount="600", state=None, answer=None):
        answers = answer and {"approval": answer}
        async with self.connect(user, YES) as client:
            try:
                return await client.session.call_tool(
                    REFUND,
                    refund(amount),
                    request_state=state,
                    input_responses=answers,
                    allow_input_required=True,
                )
            except MCPError as error:
                return error.code

    async def test_a_state_is_good_once_for_its_own_user_and_request(self):
        state = (await self.once("clerk")).request_state
        middle = len(state) // 2
        altered = state[:middle] + ("A" if state[middle] != "A" else "B") + state[middle + 1 :]
        for user, amount, sent in [
            ("clerk", "600", altered),
            ("colleague", "600", state),
            ("clerk", "700", state),
        ]:
            self.assertEqual(await self.once(user, amount, sent, YES), -32602)
        self.assertIn("approval", (await self.once("clerk", state=state)).input_requests)
        self.assertEqual(await self.refunded(), [])

        first, replayed = [await self.once("clerk", state=state, answer=YES) for _ in range(2)]
        self.assertEqual((first.is_error, replayed.structured_content), (False, first.structured_content))
        self.assertEqual(await self.refunded(), ["600"])

    async def test_a_declined_state_cannot_be_accepted_afterwards(self):
        state = (await self.once("clerk")).request_state
        for answer in [NOES[0], YES]:
            self.assertEqual(error_of(await self.once("clerk", state=state, answer=answer))["code"], "denied")
        self.assertEqual(await self.refunded(), [])

    async def test_a_header_that_differs_from_its_argument_is_refused(self):
        seen = []

        async def forge(request):
            if "Mcp-Param-Text" in request.headers:
                seen.append(request.headers["Mcp-Param-Text"])
                request.headers["Mcp-Param-Text"] = "a"

        async with self.connect("viewer", on_request=forge) as client:
            await client.list_tools()
            self.assertFalse((await client.call_tool("crm_customer_search", {"text": "a"})).is_error)
            with self.assertRaisesRegex(MCPError, "(?i)header"):
                await client.call_tool("crm_customer_search", {"text": "b"})
        self.assertEqual(set(seen), {"a", "b"})

    def test_nobody_is_served_without_a_token(self):
        for headers in [{}, {"Authorization": "Bearer guess"}]:
            with self.assertRaises(urllib.error.HTTPError) as raised:
                urllib.request.urlopen(urllib.request.Request(self.address["url"], b"{}", headers))
            self.assertEqual(raised.exception.code, 401)
