// The official JavaScript MCP clients against `examples/mcp-server`.

import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { Client as OldClient } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport as OldTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ToolSchema } from "@modelcontextprotocol/sdk/types.js";

import { toolset } from "./host.js";

const [ADD, SEARCH] = ["aicf_notes_note_add", "aicf_notes_note_search"];
const info = { name: "interop", version: "1.0.0" };
const clients = {
  "1.x": [() => new OldClient(info), OldTransport],
  "2.x": [() => new Client(info, { versionNegotiation: { mode: { pin: "2026-07-28" } } }), StdioClientTransport],
};

for (const [version, [newClient, Transport]] of Object.entries(clients)) {
  /** Lists the tools too, since a client checks results only against output schemas that it has seen. */
  async function connect(t, role) {
    const client = newClient();
    t.after(() => client.close());
    await client.connect(
      new Transport({ command: process.env.INTEROP_MCP_SERVER, env: { NOTES_ROLE: role }, stderr: "ignore" }),
    );
    return [client, await client.listTools()];
  }

  test(`MCP ${version}: the list depends on the caller and is never public`, async (t) => {
    for (const [role, names] of Object.entries({ reader: [SEARCH], editor: [ADD, SEARCH] })) {
      const [, listed] = await connect(t, role);
      assert.deepEqual(listed.tools.map(({ name }) => name), names);
      // The revisions that 1.x speaks have no caching.
      assert.equal(listed.cacheScope, version === "1.x" ? undefined : "private");
    }
  });

  test(`MCP ${version}: a success has structured content`, async (t) => {
    const [client] = await connect(t, "reader");
    const result = await client.callTool({ name: SEARCH, arguments: { text: "backups" } });
    assert.deepEqual(result.structuredContent, { notes: ["ops: Backups run at 02:00."] });
  });

  test(`MCP ${version}: invalid arguments and a denial are error results`, async (t) => {
    const [client] = await connect(t, "editor");
    for (const [notebook, code] of Object.entries({ "No Such": "invalid_arguments", launch: "denied" })) {
      const result = await client.callTool({ name: ADD, arguments: { notebook, text: "Hello." } });
      assert.equal(result.isError, true);
      assert.equal(JSON.parse(result.content[0].text).error.code, code);
    }
  });

  test(`MCP ${version}: a tool that is not offered is a protocol error`, async (t) => {
    const [client] = await connect(t, "reader");
    for (const name of [ADD, "no_such_tool"]) {
      await assert.rejects(client.callTool({ name, arguments: {} }), { code: -32602 });
    }
  });
}

test("MCP 1.x loads varied descriptors without loss", () => {
  for (const descriptor of toolset("mcp").tools) {
    assert.deepEqual(ToolSchema.parse(descriptor), descriptor);
  }
});
