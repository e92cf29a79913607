import assert from "node:assert/strict";
import { test } from "node:test";

import { toStrictJsonSchema } from "openai/lib/transform";

import { toolset } from "./host.js";

for (const provider of ["openai", "openai-chat"]) {
  test(`toStrictJsonSchema leaves the strict schemas of ${provider} unchanged`, () => {
    const functions = toolset(provider).tools.map((tool) => tool.function ?? tool);
    const strict = functions.filter((tool) => tool.strict);
    assert.ok(strict.length >= 5);
    for (const { parameters } of strict) {
      assert.deepEqual(toStrictJsonSchema(structuredClone(parameters)), parameters);
    }
  });
}
