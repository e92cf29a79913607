import assert from "node:assert/strict";
import { test } from "node:test";

import { generateText, jsonSchema } from "ai";
import { MockLanguageModelV4 } from "ai/test";

import { assertAnswers, calls, reply, toolset } from "./host.js";

const descriptors = toolset("ai-sdk").tools;
const tools = Object.fromEntries(
  Object.entries(descriptors).map(([name, tool]) => [name, { ...tool, inputSchema: jsonSchema(tool.inputSchema) }]),
);
const question = { role: "user", content: "Plan a trip." };

/** Gives the SDK's result, and the request that the model got. */
async function ask(messages, finishReason, madeCalls = calls) {
  const model = new MockLanguageModelV4({
    doGenerate: {
      content: madeCalls.map((call) => ({
        type: "tool-call",
        toolCallId: call.id,
        toolName: call.tool,
        input: JSON.stringify(call.arguments),
      })),
      finishReason: { unified: finishReason },
      usage: { inputTokens: { total: 1 }, outputTokens: { total: 1 } },
      warnings: [],
    },
  });
  const result = await generateText({ model, tools, messages, telemetry: { isEnabled: false } });
  return [result, model.doGenerateCalls[0]];
}

test("the AI SDK hands the model every descriptor intact", async () => {
  const [, request] = await ask([question], "stop", []);
  assert.deepEqual(
    request.tools.map(({ name, description, inputSchema, strict }) => [name, description, inputSchema, strict]),
    Object.entries(descriptors).map(([name, tool]) => [name, tool.description, tool.inputSchema, tool.strict]),
  );
});

test("the AI SDK sends on aicf's answers, one for each call", async () => {
  const [result] = await ask([question], "tool-calls");
  const { messages } = reply("ai-sdk", { finishReason: result.finishReason, toolCalls: result.toolCalls });
  // The SDK answers a call to an unknown tool itself. aicf's turn takes the place of that answer.
  const turn = result.responseMessages.filter((message) => message.role === "assistant");
  const [, request] = await ask([question, ...turn, ...messages], "stop", []);
  const results = request.prompt.filter(({ role }) => role === "tool").flatMap(({ content }) => content);
  assertAnswers(results.map(({ toolCallId, output }) => [toolCallId, output.type === "error-json", output.value]));
});

test("a whole result of the AI SDK, a step and an assistant message are each answered", async () => {
  const [result] = await ask([question], "tool-calls");
  for (const form of [result, result.steps[0], result.responseMessages[0]]) {
    const answer = reply("ai-sdk", form);
    assert.equal(answer.error, undefined);
    assert.deepEqual(
      answer.messages[0].content.map(({ toolCallId }) => toolCallId),
      calls.map(({ id }) => id),
    );
  }
});

test("no call of a truncated AI SDK result runs", async () => {
  const [result] = await ask([question], "length");
  for (const form of [result, result.steps[0]]) {
    assert.match(reply("ai-sdk", form).error.message, /ended with .*length/);
  }
});
