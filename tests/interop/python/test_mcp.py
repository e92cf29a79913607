"""The official Python MCP client against `examples/mcp-server`."""

import json
import os
import unittest

from mcp import Client, StdioServerParameters
from mcp.shared.exceptions import MCPError
from mcp.types import CallToolResult, Tool

from host import CALLS, HostCase, reply, toolset

ADD, SEARCH = "aicf_notes_note_add", "aicf_notes_note_search"
# `legacy` starts with the `initialize` handshake, and `auto` with `server/discover`.
MODES = ("legacy", "auto")


def connect(role, mode):
    server = StdioServerParameters(command=os.environ["INTEROP_MCP_SERVER"], env={"NOTES_ROLE": role})
    return Client(server, mode=mode, read_timeout_seconds=60)


class Server(unittest.IsolatedAsyncioTestCase):
    async def test_the_list_depends_on_the_caller_and_is_private(self):
        for role, names in (("reader", [SEARCH]), ("editor", [ADD, SEARCH])):
            async with connect(role, "auto") as client:
                listed = await client.list_tools()
            self.assertEqual([tool.name for tool in listed.tools], names)
            self.assertEqual(listed.cache_scope, "private")
            self.assertIn("cache_scope", listed.model_fields_set)
            self.assertEqual(
                [tool.annotations.read_only_hint for tool in listed.tools], [n == SEARCH for n in names]
            )

    async def test_a_success_has_structured_content(self):
        for mode in MODES:
            async with connect("editor", mode) as client:
                added = await client.call_tool(ADD, {"notebook": "ops", "text": "Rotate the logs."})
                found = await client.call_tool(SEARCH, {"text": "rotate"})
            self.assertEqual(added.structured_content, {"is_new": True})
            self.assertEqual(found.structured_content, {"notes": ["ops: Rotate the logs."]})

    async def test_invalid_arguments_and_a_denial_are_error_results(self):
        for mode in MODES:
            for notebook, code in (("No Such", "invalid_arguments"), ("launch", "denied")):
                async with connect("editor", mode) as client:
                    result = await client.call_tool(ADD, {"notebook": notebook, "text": "Hello."})
                self.assertTrue(result.is_error)
                self.assertIsNone(result.structured_content)
                self.assertEqual(json.loads(result.content[0].text)["error"]["code"], code)

    async def test_a_tool_that_is_not_offered_is_a_protocol_error(self):
        for mode in MODES:
            async with connect("reader", mode) as client:
                for name in (ADD, "no_such_tool"):
                    with self.assertRaises(MCPError) as raised:
                        await client.call_tool(name, {"notebook": "ops", "text": "Hello."})
                    self.assertEqual(raised.exception.code, -32602)


class Shapes(HostCase):
    def test_descriptors_load_without_loss(self):
        for descriptor in toolset("mcp")["tools"]:
            self.assertEqual(
                Tool.model_validate(descriptor).model_dump(by_alias=True, exclude_unset=True), descriptor
            )

    def test_requests_are_answered(self):
        answers = []
        for call in CALLS:
            params = {"name": call["tool"], "arguments": call["arguments"]}
            request = {"jsonrpc": "2.0", "id": call["id"], "method": "tools/call", "params": params}
            [response] = reply("mcp", json.dumps(request))["messages"]
            if "error" in response:
                answers.append((response["id"], response["error"]["data"]))
            else:
                result = CallToolResult.model_validate(response["result"])
                answers.append((response["id"], json.loads(result.content[0].text)))
        self.assert_answers(answers)
