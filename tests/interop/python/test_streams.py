"""Each vendor's client streams a response to aicf, and takes its turn, media, cache marks and choices."""

import base64
import json
from collections.abc import Iterable

import anthropic
import openai
from google import genai
from google.genai import types as gemini
from openai.types import chat, responses
from pydantic import TypeAdapter

from host import HostCase, options, stream
from loopback import Loopback

TOOL = "aicf_trip_ticket_show"
PICTURE, RECEIPT = (base64.b64encode(data).decode() for data in [b"\x89PNG picture", b"%PDF receipt"])
ARGUMENTS = {"picture": PICTURE, "receipt": RECEIPT, "note": "Påske"}
TEXT = json.dumps(ARGUMENTS)
PIECES = [TEXT[start : start + 7] for start in range(0, len(TEXT), 7)]
QUESTION = {"role": "user", "content": "Show my ticket."}


def unfolded(value):
    """Pydantic checks an `Iterable` only as it is read."""
    if isinstance(value, dict):
        return {key: unfolded(member) for key, member in value.items()}
    return (
        [unfolded(item) for item in value]
        if isinstance(value, Iterable) and not isinstance(value, str)
        else value
    )


class StreamCase(HostCase):
    def setUp(self):
        self.server = self.enterContext(Loopback())

    def assert_typed(self, sdk_type, *values):
        """The SDK's type takes each value, and drops nothing of it at any depth."""
        adapter = TypeAdapter(sdk_type)
        for value in values:
            self.assertEqual(unfolded(adapter.validate_python(value)), value)

    def answer(self, provider, sdk_events, stop):
        """Gives the turn and the reply. The events before `stop` must run nothing."""
        events = [event.model_dump_json() for event in sdk_events]
        self.assertEqual(stream(provider, events[:stop])["error"]["code"], "incomplete_response")
        answer = stream(provider, events)
        return answer["turn"], answer["messages"]


class OpenAi(StreamCase):
    def setUp(self):
        super().setUp()
        self.client = self.enterContext(
            openai.OpenAI(base_url=self.server.url, api_key="dummy", max_retries=0)
        )

    def test_responses(self):
        reasoning = {"type": "reasoning", "id": "rs_1", "summary": [], "encrypted_content": "c2lnbmVk"}
        call = {"type": "function_call", "id": "fc_1", "call_id": "c1", "name": TOOL, "arguments": TEXT}
        self.server.events = [
            {"type": "response.output_item.done", "output_index": 0, "item": reasoning},
            {"type": "response.output_item.added", "output_index": 1, "item": call | {"arguments": ""}},
            *(
                {"type": "response.function_call_arguments.delta", "output_index": 1, "delta": p}
                for p in PIECES
            ),
            {"type": "response.output_item.done", "output_index": 1, "item": call},
            {"type": "response.completed", "response": {"status": "completed", "output": [reasoning, call]}},
        ]
        request = options("openai")
        self.assert_typed(responses.response_create_params.ToolChoice, request["force"], request["allow"])
        events = self.client.responses.create(
            model="m", input=[QUESTION], tools=request["cached"], tool_choice=request["allow"], stream=True
        )
        turn, [result] = self.answer("openai", events, -1)
        self.assertEqual(turn, [reasoning, call])
        self.assert_typed(responses.ResponseInputItemParam, *turn, result)
        self.assertEqual(
            [part["type"] for part in result["output"]], ["input_text", "input_image", "input_file"]
        )

    def test_chat_completions(self):
        deltas = [
            {"role": "assistant", "content": "Looking."},
            {"tool_calls": [{"index": 0, "id": "c1", "type": "function", "function": {"name": TOOL}}]},
            *({"tool_calls": [{"index": 0, "function": {"arguments": piece}}]} for piece in PIECES),
        ]
        self.server.events = [{"choices": [{"index": 0, "delta": delta}]} for delta in deltas]
        self.server.events.append({"choices": [{"index": 0, "delta": {}, "finish_reason": "tool_calls"}]})
        request = options("openai-chat")
        self.assert_typed(chat.ChatCompletionToolChoiceOptionParam, request["force"], request["allow"])
        events = self.client.chat.completions.create(
            model="m", messages=[QUESTION], tools=request["cached"], tool_choice=request["force"], stream=True
        )
        [turn], [result] = self.answer("openai-chat", events, -1)
        self.assert_typed(chat.ChatCompletionAssistantMessageParam, turn)
        self.assert_typed(chat.ChatCompletionToolMessageParam, result)
        self.assertEqual(
            (turn["content"], turn["tool_calls"][0]["function"]["arguments"]), ("Looking.", TEXT)
        )
        self.assertNotIn(PICTURE, result["content"])


class Anthropic(StreamCase):
    def test_messages(self):
        def block(index, start, *deltas):
            yield {"type": "content_block_start", "index": index, "content_block": start}
            yield from ({"type": "content_block_delta", "index": index, "delta": delta} for delta in deltas)
            yield {"type": "content_block_stop", "index": index}

        thinking = [
            {"type": "thinking_delta", "thinking": "Hm."},
            {"type": "signature_delta", "signature": "c2ln"},
        ]
        call = {"type": "tool_use", "id": "c1", "name": TOOL, "input": {}}
        self.server.events = [
            {"type": "message_start", "message": {"type": "message", "role": "assistant", "content": []}},
            *block(0, {"type": "thinking", "thinking": "", "signature": ""}, *thinking),
            *block(1, call, *({"type": "input_json_delta", "partial_json": piece} for piece in PIECES)),
            {"type": "message_delta", "delta": {"stop_reason": "tool_use"}},
            {"type": "message_stop"},
        ]
        client = self.enterContext(
            anthropic.Anthropic(base_url=self.server.url, api_key="dummy", max_retries=0)
        )
        request = options("anthropic")
        self.assert_typed(anthropic.types.ToolParam, *request["cached"])
        self.assertEqual(request["cached"][-1]["cache_control"]["ttl"], "1h")
        self.assert_typed(anthropic.types.ToolChoiceParam, request["force"])
        events = client.messages.create(
            model="m",
            max_tokens=9,
            messages=[QUESTION],
            tools=request["cached"],
            tool_choice=request["force"],
            stream=True,
        )
        [turn], [reply] = self.answer("anthropic", events, -2)
        expected = [{"type": "thinking", "thinking": "Hm.", "signature": "c2ln"}, call | {"input": ARGUMENTS}]
        self.assertEqual(turn, {"role": "assistant", "content": expected})
        self.assert_typed(anthropic.types.ContentBlockParam, *turn["content"], *reply["content"])
        self.assertEqual(
            [part["type"] for part in reply["content"][0]["content"]], ["text", "image", "document"]
        )


class Gemini(StreamCase):
    def test_generate_content(self):
        call = {"functionCall": {"name": TOOL, "args": ARGUMENTS}, "thoughtSignature": "c2lnbmVk"}
        parts = [{"text": "Look"}, {"text": "ing."}, call]
        self.server.events = [
            {"candidates": [{"content": {"role": "model", "parts": [part]}}]} for part in parts
        ]
        self.server.events.append({"candidates": [{"finishReason": "STOP"}]})
        http = {"base_url": self.server.url}
        client = self.enterContext(genai.Client(vertexai=False, api_key="dummy", http_options=http))
        request = options("gemini")
        gemini.ToolConfig.model_validate(request["force"])
        config = {
            "tools": [{"function_declarations": request["cached"]}],
            "tool_config": request["allow"],
            "automatic_function_calling": {"disable": True},
        }
        events = client.models.generate_content_stream(model="m", contents="Show my ticket.", config=config)
        turn, reply = self.answer("gemini", events, -1)

        # The SDK's models refuse unknown keys.
        contents = [gemini.Content.model_validate_json(json.dumps(content)) for content in turn + reply]
        list(client.models.generate_content_stream(model="m", contents=contents, config=config))
        said, answered = self.server.request_body["contents"]
        self.assertEqual(said, {"role": "model", "parts": [{"text": "Looking."}, call]})
        self.assertEqual(len(answered["parts"][0]["functionResponse"]["parts"]), 2)
        self.assertEqual(contents[1].parts[0].function_response.parts[0].inline_data.data, b"\x89PNG picture")
