"""LangChain for Python loads the descriptors, and aicf answers its messages."""

import json

from jsonschema import Draft202012Validator
from langchain_core.load import dumps
from langchain_core.messages import AIMessage, AIMessageChunk, convert_to_messages, message_to_dict
from langchain_core.utils.function_calling import convert_to_openai_tool

from host import CALLS, HostCase, reply, toolset
from loopback import chat_completion


def model_message(calls):
    """LangChain's own reading of a model's calls."""
    tool_calls = chat_completion(calls, "tool_calls")["choices"][0]["message"]["tool_calls"]
    return AIMessage("", additional_kwargs={"tool_calls": tool_calls})


class LangChain(HostCase):
    def test_every_parameter_is_kept(self):
        tools = toolset("langchain")["tools"]
        bound = {tool["name"]: convert_to_openai_tool(tool)["function"] for tool in tools}
        for tool in tools:
            self.assertEqual(bound[tool["name"]]["parameters"], tool["schema"])
            self.assertEqual(bound[tool["name"]]["description"], tool["description"])
        for call in CALLS:
            if "error" not in call:
                Draft202012Validator(bound[call["tool"]]["parameters"]).validate(call["arguments"])

    def test_each_serialized_form_is_answered(self):
        message = model_message(CALLS)
        for form in (message.model_dump_json(), dumps(message), json.dumps(message_to_dict(message))):
            results = convert_to_messages(reply("langchain", form)["messages"])
            self.assert_answers([(result.tool_call_id, json.loads(result.content)) for result in results])
            self.assert_flags([result.status == "error" for result in results])

    def test_an_unreadable_call_is_refused(self):
        function = {"name": "aicf_trip_seat_check", "arguments": "row seven"}
        message = AIMessage("", additional_kwargs={"tool_calls": [{"id": "c1", "function": function}]})
        [result] = convert_to_messages(reply("langchain", message.model_dump_json())["messages"])
        self.assertEqual(json.loads(result.content)["error"]["code"], "invalid_arguments")

    def test_a_cut_off_call_that_langchain_completed_does_not_run(self):
        chunk = {"id": "c1", "index": 0, "name": "aicf_trip_seat_check", "args": '{"row": 2'}
        message = AIMessageChunk("", tool_call_chunks=[chunk], response_metadata={"finish_reason": "length"})
        self.assertEqual(message.tool_calls[0]["args"], {"row": 2})
        self.assert_incomplete("langchain", message.model_dump_json())
