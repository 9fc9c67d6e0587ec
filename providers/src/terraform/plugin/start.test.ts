import { join } from "node:path";
import { expect, test } from "vitest";
import { scratch, writeFiles } from "../../../../test/support/files.js";
import { startTerraformPlugin } from "./start.js";

function start(content) {
  const cwd = scratch();
  writeFiles(cwd, { plugin: content });
  return startTerraformPlugin({ file: join(cwd, "plugin"), name: "shop", cwd, env: { PATH: process.env.PATH } });
}

test.each([
  ["text", "rm -rf nothing\n", "is not a Terraform provider: it is not a program"],
  ["an empty file", "", "it is not a program"],
  ["an archive", "PK\x03\x04", "it is a zip archive"],
  ["a file that may not be run", "\x7fELF", "is not executable"],
  [
    "another program",
    "#!/bin/sh\necho usage: nope >&2\nexit 2\n",
    /exited with code 2 without answering.*\n {2}usage: nope/,
  ],
  ["a Pulumi plugin", "#!/bin/sh\necho 41234\nexec sleep 600\n", "answers as a Pulumi plugin"],
  ["an old provider", "#!/bin/sh\necho '1|4|unix|socket|netrpc'\nexec sleep 600\n", "speaks version 4"],
  ["a provider on a port", "#!/bin/sh\necho '1|5|tcp|127.0.0.1:1|grpc|'\nexec sleep 600\n", "other users"],
])("refuses %s", async (_name, content, message) => {
  await expect(start(content)).rejects.toThrow(message);
});

test("gives a plugin that listens in TMPDIR a private one, and quotes its long lines whole", async () => {
  const script = 'echo "1|5|unix|$TMPDIR/none|grpc|"; ls -ld "$TMPDIR" >&2; printf "%0600d\\n" 7 >&2';
  const plugin = await start(`#!/bin/sh\n${script}\nexit 2\n`);
  await expect(plugin.client.applyResourceChange({})).rejects.toThrow(/drwx------.*\n {2}0{599}7/);
  await plugin.stop();
});

test("reports a plugin's death with the start of its panic", async () => {
  const script =
    'echo "1|5|unix|$PLUGIN_UNIX_SOCKET_DIR/none|grpc|"; echo "[DEBUG] noise" >&2; echo "panic: nil map" >&2; seq 100 >&2';
  const plugin = await start(`#!/bin/sh\n${script}\nexit 2\n`);
  await expect(plugin.client.applyResourceChange({})).rejects.toMatchObject({
    code: "plugin/crashed",
    message: expect.stringContaining("shop exited with code 2 during a call. It printed:\n  panic: nil map\n  1\n"),
  });
  await plugin.stop();
});
