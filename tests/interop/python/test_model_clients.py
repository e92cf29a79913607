"""Each vendor's client sends aicf's tools, hands aicf the response, and sends aicf's reply turn."""

import copy
import json

import anthropic
import botocore.session
import openai
from google import genai
from google.genai import types as gemini
from jsonschema import Draft202012Validator
from openai.lib._pydantic import _ensure_strict_json_schema
from openai.types import chat, responses
from pydantic import TypeAdapter

from host import CALLS, HostCase, options, reply, stream, toolset
from loopback import Loopback, chat_completion
from strict_model import strict_calls

QUESTION = {"role": "user", "content": "Plan a trip."}


class ClientCase(HostCase):
    def setUp(self):
        self.server = self.enterContext(Loopback())

    def assert_typed(self, sdk_type, values):
        """The SDK's type takes each value and drops none of its keys."""
        adapter = TypeAdapter(sdk_type)
        for value in values:
            self.assertEqual(adapter.validate_python(value).keys(), value.keys())

    def assert_admits_calls(self, schemas):
        """The schemas that were sent, by tool name, admit every call that aicf takes."""
        for call in CALLS:
            if "error" not in call:
                Draft202012Validator.check_schema(schemas[call["tool"]])
                Draft202012Validator(schemas[call["tool"]]).validate(call["arguments"])


class OpenAi(ClientCase):
    def setUp(self):
        super().setUp()
        self.client = self.enterContext(
            openai.OpenAI(base_url=self.server.url, api_key="dummy", max_retries=0)
        )

    def test_responses(self):
        tools = toolset("openai")["tools"]
        self.assert_typed(responses.FunctionToolParam, tools)
        output = [
            {
                "type": "function_call",
                "id": f"item_of_{call['id']}",
                "call_id": call["id"],
                "name": call["tool"],
                "arguments": json.dumps(call["arguments"]),
                "status": "completed",
            }
            for call in strict_calls(CALLS, tools)
        ]
        self.server.response_body = {
            "id": "r1",
            "object": "response",
            "status": "completed",
            "output": output,
        }
        response = self.client.responses.create(model="m", input=[QUESTION], tools=tools)
        self.assertEqual(self.server.request_body["tools"], tools)

        turn = reply("openai", response.model_dump_json())["messages"]
        self.assert_typed(responses.response_input_item_param.FunctionCallOutput, turn)
        self.server.response_body |= {
            "status": "incomplete",
            "incomplete_details": {"reason": "max_output_tokens"},
        }
        cut = self.client.responses.create(model="m", input=[QUESTION, *response.output, *turn], tools=tools)
        results = self.server.request_body["input"][1 + len(CALLS) :]
        self.assert_answers([(item["call_id"], json.loads(item["output"])) for item in results])
        self.assert_incomplete("openai", cut.model_dump_json())

    def test_chat_completions(self):
        tools = toolset("openai-chat")["tools"]
        functions = [tool["function"] for tool in tools]
        self.assert_typed(chat.ChatCompletionFunctionToolParam, tools)
        self.server.response_body = chat_completion(strict_calls(CALLS, functions), "tool_calls")
        response = self.client.chat.completions.create(model="m", messages=[QUESTION], tools=tools)
        self.assertEqual(self.server.request_body["tools"], tools)

        turn = reply("openai-chat", response.model_dump_json())["messages"]
        self.assert_typed(chat.ChatCompletionToolMessageParam, turn)
        self.server.response_body = chat_completion(CALLS, "length")
        messages = [QUESTION, response.choices[0].message, *turn]
        cut = self.client.chat.completions.create(model="m", messages=messages, tools=tools)
        results = self.server.request_body["messages"][2:]
        self.assert_answers([(item["tool_call_id"], json.loads(item["content"])) for item in results])
        self.assert_incomplete("openai-chat", cut.model_dump_json())

    def test_strict_schemas_are_left_unchanged(self):
        schemas = [tool["parameters"] for tool in toolset("openai")["tools"] if tool["strict"]]
        self.assertGreaterEqual(len(schemas), 5)
        for schema in schemas:
            rewritten = copy.deepcopy(schema)
            self.assertEqual(_ensure_strict_json_schema(rewritten, path=(), root=rewritten), schema)


class Anthropic(ClientCase):
    def test_messages(self):
        client = self.enterContext(
            anthropic.Anthropic(base_url=self.server.url, api_key="dummy", max_retries=0)
        )
        tools = toolset("anthropic")["tools"]
        self.assert_typed(anthropic.types.ToolParam, tools)
        self.assert_admits_calls({tool["name"]: tool["input_schema"] for tool in tools})
        blocks = [
            {"type": "tool_use", "id": c["id"], "name": c["tool"], "input": c["arguments"]} for c in CALLS
        ]
        self.server.response_body = {
            "id": "m1",
            "type": "message",
            "role": "assistant",
            "model": "m",
            "content": [{"type": "text", "text": "Looking."}, *blocks],
            "stop_reason": "tool_use",
            "usage": {"input_tokens": 1, "output_tokens": 1},
        }
        response = client.messages.create(model="m", max_tokens=100, messages=[QUESTION], tools=tools)
        self.assertEqual(self.server.request_body["tools"], tools)

        turn = reply("anthropic", response.model_dump_json())["messages"]
        self.server.response_body["stop_reason"] = "max_tokens"
        messages = [QUESTION, {"role": "assistant", "content": response.content}, *turn]
        cut = client.messages.create(model="m", max_tokens=100, messages=messages, tools=tools)
        [sent] = self.server.request_body["messages"][2:]
        self.assertEqual(sent["role"], "user")
        self.assert_typed(anthropic.types.ToolResultBlockParam, sent["content"])
        self.assert_answers(
            [(block["tool_use_id"], json.loads(block["content"])) for block in sent["content"]]
        )
        self.assert_flags([block.get("is_error", False) for block in sent["content"]])
        self.assert_incomplete("anthropic", cut.model_dump_json())


class Gemini(ClientCase):
    def test_generate_content(self):
        loopback = {"base_url": self.server.url}
        client = self.enterContext(genai.Client(vertexai=False, api_key="dummy", http_options=loopback))
        declarations = toolset("gemini")["functionDeclarations"]
        config = {
            "tools": [{"function_declarations": declarations}],
            "automatic_function_calling": {"disable": True},
        }
        parts = [{"functionCall": {"id": c["id"], "name": c["tool"], "args": c["arguments"]}} for c in CALLS]
        parts[0]["thoughtSignature"] = "c2lnbmVk"
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
        self.server.response_body = {"candidates": [candidate]}
        question = {"role": "user", "parts": [{"text": QUESTION["content"]}]}
        response = client.models.generate_content(model="m", contents=[question], config=config)

        # The SDK respells keys and type names, so both sides go through its model.
        [tool] = self.server.request_body["tools"]
        for sent, declared in zip(tool["functionDeclarations"], declarations, strict=True):
            self.assertEqual(*map(gemini.FunctionDeclaration.model_validate, (sent, declared)))
        self.assertLessEqual({"parameters", "parametersJsonSchema"}, set().union(*declarations))

        turn = reply("gemini", response.model_dump_json())["messages"]
        candidate["finishReason"] = "MAX_TOKENS"
        contents = [question, response.candidates[0].content, *turn]
        cut = client.models.generate_content(model="m", contents=contents, config=config)
        [sent] = self.server.request_body["contents"][2:]
        results = [part["functionResponse"] for part in sent["parts"]]
        self.assertEqual([result["name"] for result in results], [call["tool"] for call in CALLS])
        self.assert_answers([(r["id"], r["response"].get("output", r["response"])) for r in results])
        self.assert_incomplete("gemini", cut.model_dump_json())


class GeminiInteractions(ClientCase):
    def setUp(self):
        super().setUp()
        loopback = {"base_url": self.server.url}
        self.client = self.enterContext(genai.Client(vertexai=False, api_key="dummy", http_options=loopback))
        self.tools = toolset("gemini-interactions")["tools"]
        self.steps = [
            {"type": "function_call", "id": c["id"], "name": c["tool"], "arguments": c["arguments"]}
            for c in CALLS
        ]

    def send_back(self, answer):
        """The SDK sends aicf's turn and results unchanged."""
        self.server.events = None
        self.server.response_body = {"id": "i2", "status": "incomplete", "steps": self.steps}
        steps = [*answer["turn"], *answer["messages"]]
        cut = self.client.interactions.create(model="m", input=steps, tools=self.tools)
        self.assertEqual(self.server.request_body["input"], steps)
        self.assert_answers([(step["call_id"], json.loads(step["result"])) for step in answer["messages"]])
        self.assert_flags([step["is_error"] for step in answer["messages"]])
        self.assert_incomplete("gemini-interactions", cut.model_dump_json())

    def test_a_whole_response(self):
        self.server.response_body = {"id": "i1", "status": "requires_action", "steps": self.steps}
        config = {"tool_choice": options("gemini-interactions")["force"]}
        response = self.client.interactions.create(
            model="m", input="Plan a trip.", tools=self.tools, generation_config=config
        )
        self.assertEqual(self.server.request_body["tools"], self.tools)
        self.assertEqual(self.server.request_body["generation_config"], config)
        self.assert_admits_calls({tool["name"]: tool["parameters"] for tool in self.tools})
        self.send_back(reply("gemini-interactions", response.model_dump_json()))

    def test_a_stream(self):
        self.server.events = []
        for index, step in enumerate(self.steps):
            text = json.dumps(step["arguments"])
            deltas = [{"type": "arguments_delta", "arguments": piece} for piece in [text[:3], text[3:]]]
            self.server.events += [
                {"event_type": "step.start", "index": index, "step": step | {"arguments": {}}},
                *({"event_type": "step.delta", "index": index, "delta": delta} for delta in deltas),
                {"event_type": "step.stop", "index": index},
            ]
        end = {"id": "i1", "status": "requires_action"}
        self.server.events.append({"event_type": "interaction.completed", "interaction": end})
        events = self.client.interactions.create(
            model="m", input="Plan a trip.", tools=self.tools, stream=True
        )
        answer = stream("gemini-interactions", [event.model_dump_json() for event in events])
        self.assertEqual(answer["turn"], self.steps)
        self.send_back(answer)


class Bedrock(ClientCase):
    def test_converse(self):
        # botocore checks each request against the API's own model before it sends it.
        client = botocore.session.Session().create_client(
            "bedrock-runtime",
            region_name="us-east-1",
            endpoint_url=self.server.url,
            aws_access_key_id="dummy",
            aws_secret_access_key="dummy",
        )
        self.addCleanup(client.close)
        config = {"tools": toolset("bedrock")["tools"]}
        specs = [tool["toolSpec"] for tool in config["tools"]]
        self.assert_admits_calls({spec["name"]: spec["inputSchema"]["json"] for spec in specs})
        blocks = [
            {"toolUse": {"toolUseId": c["id"], "name": c["tool"], "input": c["arguments"]}} for c in CALLS
        ]
        message = {"role": "assistant", "content": blocks}
        self.server.response_body = {"output": {"message": message}, "stopReason": "tool_use"}
        question = {"role": "user", "content": [{"text": QUESTION["content"]}]}
        response = client.converse(modelId="m", messages=[question], toolConfig=config)
        self.assertEqual(self.server.request_body["toolConfig"], config)

        turn = reply("bedrock", json.dumps(response))["messages"]
        self.server.response_body["stopReason"] = "max_tokens"
        messages = [question, response["output"]["message"], *turn]
        cut = client.converse(modelId="m", messages=messages, toolConfig=config)
        [sent] = self.server.request_body["messages"][2:]
        results = [block["toolResult"] for block in sent["content"]]
        self.assert_answers([(r["toolUseId"], json.loads(r["content"][0]["text"])) for r in results])
        self.assertFalse(any("status" in result for result in results))
        self.assert_incomplete("bedrock", json.dumps(cut))
