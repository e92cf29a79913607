"""Semantic Kernel sends the descriptors through its OpenAI connector, and leaves the calls to aicf."""

import asyncio
import json

from jsonschema import Draft202012Validator
from openai import AsyncOpenAI
from semantic_kernel import Kernel
from semantic_kernel.connectors.ai import FunctionChoiceBehavior
from semantic_kernel.connectors.ai.open_ai import OpenAIChatCompletion, OpenAIChatPromptExecutionSettings
from semantic_kernel.contents import ChatHistory, ChatMessageContent
from semantic_kernel.functions import KernelFunctionFromMethod, KernelFunctionMetadata, kernel_function

from host import CALLS, HostCase, reply, toolset
from loopback import Loopback, chat_completion

# The kernel drops `$defs`, and refuses a dot in a parameter's name.
NOT_OFFERED = ("aicf_trip_route_check", "aicf_trip_stop_list")
EXPECTED = [call | {"error": "unknown_tool"} if call["tool"] in NOT_OFFERED else call for call in CALLS]


@kernel_function
def run_by_aicf():
    raise AssertionError("the kernel must not invoke a function itself")


def kernel_with(descriptors):
    kernel = Kernel()
    for descriptor in descriptors:
        function = KernelFunctionFromMethod(run_by_aicf)
        function.metadata = KernelFunctionMetadata.model_validate(descriptor)
        kernel.add_function("aicf", function)
    return kernel


async def ask(url, kernel, history):
    async with AsyncOpenAI(base_url=url, api_key="dummy", max_retries=0) as client:
        service = OpenAIChatCompletion(ai_model_id="m", api_key="dummy", async_client=client)
        behavior = FunctionChoiceBehavior.Auto(auto_invoke=False)
        settings = OpenAIChatPromptExecutionSettings(function_choice_behavior=behavior)
        return await service.get_chat_message_content(history, settings, kernel=kernel)


class SemanticKernel(HostCase):
    def setUp(self):
        self.server = self.enterContext(Loopback())
        self.server.response_body = chat_completion(CALLS, "tool_calls", prefix="aicf-")
        self.toolset = toolset("semantic-kernel")
        self.kernel = kernel_with(self.toolset["functions"])
        self.history = ChatHistory()
        self.history.add_user_message("Plan a trip.")

    def ask(self):
        return asyncio.run(ask(self.server.url, self.kernel, self.history))

    def test_every_parameter_reaches_the_model(self):
        self.ask()
        functions = [tool["function"] for tool in self.server.request_body["tools"]]
        sent = {function["name"].removeprefix("aicf-"): function["parameters"] for function in functions}
        for binding in self.toolset["bindings"]:
            schema, expected = sent[binding["toolName"]], binding["normalizedInputSchema"]
            self.assertEqual(schema["properties"], expected["properties"])
            self.assertCountEqual(schema["required"], expected.get("required", []))
        for call in (call for call in EXPECTED if "error" not in call):
            # The kernel rebuilds the root, so a reference into it would not resolve here.
            Draft202012Validator(sent[call["tool"]]).validate(call["arguments"])
            self.assertLessEqual(call["arguments"].keys(), sent[call["tool"]]["properties"].keys())

    def test_calls_are_answered(self):
        message = self.ask()
        self.history.add_message(message)
        for result in reply("semantic-kernel", message.model_dump_json(exclude_none=True))["messages"]:
            self.history.add_message(ChatMessageContent.model_validate(result))
        self.server.response_body = chat_completion(CALLS, "length", prefix="aicf-")
        cut = self.ask()
        results = self.server.request_body["messages"][2:]
        self.assert_answers(
            [(result["tool_call_id"], json.loads(result["content"])) for result in results], EXPECTED
        )
        self.assert_incomplete("semantic-kernel", cut.model_dump_json())
