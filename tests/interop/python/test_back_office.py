"""The official Python MCP client against `examples/back-office`, over HTTP, on each revision."""

import base64
import json
import os
import subprocess
import unittest
import urllib.error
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
    ElicitResult(action="cancel"),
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
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(server.kill)
        self.address = json.loads(server.stdout.readline())
        self.audit = server.stdout
        self.questions = []

    @asynccontextmanager
    async def connect(self, user, answer=None):
        async def elicit(_, params):
            self.questions.append(params.message)
            return answer

        headers = {"Authorization": f"Bearer {self.address['tokens'][user]}"}
        async with create_mcp_http_client(headers=headers) as http:
            transport = streamable_http_client(self.address["url"], http_client=http)
            async with Client(transport, mode=self.mode, elicitation_callback=answer and elicit) as client:
                yield client

    async def call(self, user, name, arguments, answer=None):
        async with self.connect(user, answer) as client:
            return await client.call_tool(name, arguments)

    def reviews(self, user, call=None):
        url = self.address["url"].removesuffix("mcp") + "reviews" + (f"/{call}" if call else "")
        headers = {"Authorization": f"Bearer {self.address['tokens'][user]}"}
        with urllib.request.urlopen(urllib.request.Request(url, call and b"", headers)) as response:
            return json.load(response)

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
        for amount, reference in [("18.00", "r1"), ("18", "r1"), ("18.00", "r2")]:
            self.assertFalse((await self.call("clerk", REFUND, refund(amount, reference))).is_error)
        self.assertEqual(await self.refunded(), ["18.00", "18.00"])

    async def test_a_supervisor_is_not_asked_about_a_call_of_their_own(self):
        error = error_of(await self.call("supervisor-1", REFUND, refund("12000"), YES))
        self.assertEqual((error["code"], self.questions), ("approval_required", []))

    async def test_two_supervisors_take_a_call_from_the_queue(self):
        await self.call("clerk", REFUND, refund("12000"), YES)
        self.assertEqual(self.reviews("neighbour") + self.reviews("viewer"), [])
        [call] = self.reviews("supervisor-1")
        self.reviews("supervisor-1", call["id"])
        self.assertEqual((self.reviews("supervisor-1"), await self.refunded()), ([], []))
        self.assertIn("completed", self.reviews("supervisor-2", call["id"])["status"])
        self.assertEqual((self.reviews("supervisor-2"), await self.refunded()), ([], ["12000"]))

    async def test_declining_runs_nothing(self):
        for answer in NOES:
            self.assertEqual(
                error_of(await self.call("clerk", REFUND, refund("600"), answer))["code"], "denied"
            )
        self.assertEqual((len(self.questions), await self.refunded()), (len(NOES), []))

    async def test_other_reviewers_and_a_client_without_forms_go_to_the_queue(self):
        for amount, answer in [("12000", YES), ("600", None)]:
            error = error_of(await self.call("clerk", REFUND, refund(amount), answer))
            self.assertEqual(error["code"], "approval_required")
            self.assertIn("review-", error["message"])
        self.assertEqual((self.questions, await self.refunded()), ([], []))


class Handshake(EachRevision, Office):
    mode = "legacy"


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

        self.assertFalse((await self.once("clerk", state=state, answer=YES)).is_error)
        self.assertEqual(error_of(await self.once("clerk", state=state, answer=YES))["code"], "denied")
        self.assertEqual(await self.refunded(), ["600"])

    async def test_a_declined_state_cannot_be_accepted_afterwards(self):
        state = (await self.once("clerk")).request_state
        for answer in [NOES[0], YES]:
            self.assertEqual(error_of(await self.once("clerk", state=state, answer=answer))["code"], "denied")
        self.assertEqual(await self.refunded(), [])

    def test_nobody_is_served_without_a_token(self):
        for headers in [{}, {"Authorization": "Bearer guess"}]:
            with self.assertRaises(urllib.error.HTTPError) as raised:
                urllib.request.urlopen(urllib.request.Request(self.address["url"], b"{}", headers))
            self.assertEqual(raised.exception.code, 401)
