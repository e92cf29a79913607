// The official JavaScript MCP clients against `examples/back-office`, over HTTP.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";

const customer = { customer_id: "00000000-0000-4000-8000-0000000000c1" };
const order = { ...customer, order_id: "00000000-0000-4000-8000-0000000000a1" };
const refund = (amount) => ({ name: "shop_refund_issue", arguments: { ...order, reference: "r1", amount, currency: "EUR" } });
const errorOf = (result) => JSON.parse(result.content[0].text).error.code;
const yes = { action: "accept", content: { approve: true } };

const info = { name: "interop", version: "1.0.0" };
const capabilities = { elicitation: { form: {} } };
const pinned = { capabilities, versionNegotiation: { mode: { pin: "2026-07-28" } } };
const clients = {
  "1.x": [() => new OldClient(info, { capabilities }), OldTransport, ElicitRequestSchema],
  "2.x with a handshake": [() => new Client(info, { capabilities }), StreamableHTTPClientTransport, "elicitation/create"],
  "2.x on 2025-06-18": [
    () => new Client(info, { capabilities, supportedProtocolVersions: ["2025-06-18"] }),
    StreamableHTTPClientTransport,
    "elicitation/create",
  ],
  "2.x on 2026-07-28": [() => new Client(info, pinned), StreamableHTTPClientTransport, "elicitation/create"],
};

async function start(t, [newClient, Transport, elicitation]) {
  const server = spawn(process.env.INTEROP_BACK_OFFICE, ["--mcp", "0"], { stdio: ["ignore", "pipe", "inherit"] });
  const [line] = await once(createInterface(server.stdout), "line");
  const { url, tokens } = JSON.parse(line);
  const [questions, opened] = [[], []];
  t.after(() => Promise.all(opened.map((client) => client.close())).finally(() => server.kill()));

  async function connect(user, answer, fetch) {
    const client = newClient();
    opened.push(client);
    client.setRequestHandler(elicitation, ({ params }) => {
      questions.push(params.message);
      return answer;
    });
    const requestInit = { headers: { Authorization: `Bearer ${tokens[user]}` } };
    await client.connect(new Transport(new URL(url), { requestInit, fetch }));
    return client;
  }
  async function refunded() {
    const listed = await (await connect("viewer")).callTool({ name: "shop_refund_list", arguments: customer });
    return JSON.parse(listed.content[0].text).map(({ amount }) => amount);
  }
  return { connect, refunded, questions, tokens };
}

for (const [version, kind] of Object.entries(clients)) {
  test(`MCP ${version}: each caller has a list, and an invoice is an image`, async (t) => {
    const { connect } = await start(t, kind);
    const [clerk, viewer] = [await connect("clerk"), await connect("viewer")];
    assert.deepEqual([(await clerk.listTools()).tools.length, (await viewer.listTools()).tools.length], [15, 8]);
    const { content } = await viewer.callTool({ name: "shop_invoice_show", arguments: order });
    assert.equal(content[1].mimeType, "image/png");
    assert.equal(Buffer.from(content[1].data, "base64").toString("latin1", 1, 4), "PNG");
  });

  test(`MCP ${version}: only what the requester may approve, and does, runs`, async (t) => {
    const { connect, refunded, questions } = await start(t, kind);
    const [willing, unwilling] = [await connect("clerk", yes), await connect("clerk", { action: "decline" })];
    assert.equal(errorOf(await willing.callTool(refund("12000"))), "approval_required");
    assert.deepEqual(questions, []);
    assert.equal(errorOf(await unwilling.callTool(refund("700"))), "denied");
    assert.equal((await willing.callTool(refund("600"))).structuredContent.amount, "600");
    assert.deepEqual([questions.length, await refunded()], [2, ["600"]]);
  });
}

test("MCP 2.x on 2026-07-28: a state that is altered, another's or replayed runs nothing", async (t) => {
  const { connect, refunded, tokens } = await start(t, clients["2.x on 2026-07-28"]);
  const answers = [];
  // Sends the client's own retry in three spoilt ways, around the real one.
  async function meddling(url, request) {
    if (!request.body?.includes("requestState")) return fetch(url, request);
    const send = async (changes) => answers.push(await (await fetch(url, { ...request, ...changes })).text());
    const headers = new Headers(request.headers);
    headers.set("Authorization", `Bearer ${tokens.colleague}`);
    await send({ headers });
    await send({ body: request.body.replace(/("requestState":"[^"]{40})/, "$1AAAA") });
    answers.push(await refunded());
    const response = await fetch(url, request);
    const body = await response.text();
    await send({});
    return new Response(body, response);
  }
  await (await connect("clerk", yes, meddling)).callTool(refund("600"));
  assert.match(answers[0], /-32602/);
  assert.match(answers[1], /-32602/);
  assert.deepEqual(answers[2], []);
  assert.match(answers[3], /"amount":"600"/);
  assert.deepEqual(await refunded(), ["600"]);
});

for (const [version, revision] of [
  ["2.x with a handshake", "2025-11-25"],
  ["2.x on 2025-06-18", "2025-06-18"],
]) {
  test(`MCP ${version}: an answer that is another's or replayed runs nothing`, async (t) => {
    const { connect, refunded, tokens } = await start(t, clients[version]);
    const seen = [];
    // Sends the client's own answer as a colleague first, and again afterwards.
    async function meddling(url, request) {
      if (!request.body?.includes('"approve":true')) return fetch(url, request);
      const headers = new Headers(request.headers);
      headers.set("Authorization", `Bearer ${tokens.colleague}`);
      seen.push(headers.get("mcp-protocol-version"), (await fetch(url, { ...request, headers })).status, await refunded());
      const [response] = await Promise.all([fetch(url, request), fetch(url, request)]);
      return response;
    }
    await (await connect("clerk", yes, meddling)).callTool(refund("600"));
    assert.deepEqual([seen, await refunded()], [[revision, 404, []], ["600"]]);
  });
}
