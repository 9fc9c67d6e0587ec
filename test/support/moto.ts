// moto, a stand-in for AWS, on loopback.
import { join } from "node:path";
import { scratch } from "./files.js";
import { condaPrefix, freePort } from "./peers.js";
import { must, start, waitUntil } from "./process.js";
import { cleanEnv } from "./project.js";

const CALL = `
import boto3, json, sys
endpoint, service, method, arguments = sys.argv[1:]
client = boto3.client(service, endpoint_url=endpoint, region_name="us-east-1", aws_access_key_id="test", aws_secret_access_key="test")
reply = getattr(client, method)(**json.loads(arguments))
print(json.dumps(reply, default=lambda value: value.read().decode("latin1") if hasattr(value, "read") else str(value)))`;

export async function startMoto() {
  const bin = join(await condaPrefix("moto=5.1.22"), "bin");
  const port = await freePort();
  const endpoint = `http://127.0.0.1:${port}`;
  const env = {
    ...cleanEnv(),
    HOME: scratch(),
    AWS_EC2_METADATA_DISABLED: "true",
    MOTO_EC2_LOAD_DEFAULT_AMIS: "false",
  };
  const server = start([join(bin, "moto_server"), "-H", "127.0.0.1", "-p", String(port)], { env });
  await waitUntil("moto", () => server.soFar().includes("Running on"));
  return {
    endpoint,
    /** Asks with boto3. */
    async call(service: string, method: string, args = {}) {
      const command = [join(bin, "python"), "-c", CALL, endpoint, service, method, JSON.stringify(args)];
      return JSON.parse((await must(command, { env })).stdout);
    },
    async stop() {
      server.child.kill("SIGKILL");
      await server.done;
    },
  };
}
