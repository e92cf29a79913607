// The Rust host, the calls that every model makes to it, and what must come of them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const calls = JSON.parse(readFileSync(process.env.INTEROP_CALLS, "utf8")).map((call, number) => ({
  id: `call_${number}`,
  ...call,
}));

const run = (args, input) => JSON.parse(execFileSync(process.env.INTEROP_HOST, args, { input }));

export const toolset = (provider) => run(["toolset", provider]);

/** Gives `messages` or `error`. */
export const reply = (provider, response) => run(["reply", provider], JSON.stringify(response));

/** Takes the id, the error flag and the payload of each result, in order. */
export function assertAnswers(answers) {
  assert.deepEqual(
    answers.map(([id, isError, payload]) => [id, isError, payload.error?.code ?? payload]),
    calls.map((call) => [
      call.id,
      "error" in call,
      call.error ?? { received: { ...call.arguments, ...call.defaults } },
    ]),
  );
}
