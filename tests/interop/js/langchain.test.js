import assert from "node:assert/strict";
import { test } from "node:test";

import { AIMessage, coerceMessageLikeToMessage } from "@langchain/core/messages";
import { tool } from "@langchain/core/tools";
import { convertToOpenAITool } from "@langchain/core/utils/function_calling";

import { assertAnswers, calls, reply, toolset } from "./host.js";

const descriptors = toolset("langchain").tools;

const modelMessage = (finishReason) =>
  new AIMessage({
    content: "",
    tool_calls: calls.map((call) => ({ type: "tool_call", id: call.id, name: call.tool, args: call.arguments })),
    response_metadata: { finish_reason: finishReason },
  });

test("LangChain binds every descriptor intact", () => {
  for (const descriptor of descriptors) {
    const { name, description, schema } = descriptor;
    assert.deepEqual(convertToOpenAITool(descriptor).function, { name, description, parameters: schema });
  }
});

test("LangChain's own validator takes every valid call", async () => {
  for (const call of calls.filter(({ error }) => !error)) {
    const descriptor = descriptors.find(({ name }) => name === call.tool);
    assert.deepEqual(await tool((input) => input, descriptor).invoke(call.arguments), call.arguments);
  }
});

test("LangChain loads aicf's answers to a serialized and to a stored message", () => {
  const message = modelMessage("tool_calls");
  for (const form of [message, message.toDict()]) {
    const results = reply("langchain", form).messages.map(coerceMessageLikeToMessage);
    assertAnswers(results.map((result) => [result.tool_call_id, result.status === "error", JSON.parse(result.content)]));
  }
});

test("no call of a truncated LangChain message runs", () => {
  assert.equal(reply("langchain", modelMessage("length")).error.code, "incomplete_response");
});
