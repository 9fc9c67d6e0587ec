// Why unary calls have their own HTTP/2 layer: the CPU time of a new process that makes an update's worth of them.
import { join } from "node:path";
import { ResourceProvider } from "@purlin/protocol/messages";
import { implement, serve } from "@purlin/protocol/rpc";
import { encode } from "@purlin/protocol/wire";
import { repoRoot } from "../support/files.js";
import { must } from "../support/process.js";
import { cleanEnv } from "../support/project.js";
import { inTurns, type Benchmark, type Row } from "./measure.js";
import { sampleProperties } from "./support/stacks.js";

const CALLS = 1000;
const AT_ONCE = 64;
const ROUNDS = 7;

// Each defines `call`, which sends the bytes in `message`.
const OURS = `
  const { UnaryChannel } = require(${JSON.stringify(join(repoRoot, "dist/protocol/src/rpc/unary/client.js"))});
  const channel = new UnaryChannel(address);
  const call = () => channel.call(path, message);`;

const PEERS = {
  "@grpc/grpc-js 1.14": `
    const grpc = require("@grpc/grpc-js");
    const client = new grpc.Client("ipv4:" + address, grpc.credentials.createInsecure(), { "grpc.enable_channelz": 0 });
    const same = (bytes) => bytes;
    const call = require("node:util").promisify((done) => client.makeUnaryRequest(path, same, same, message, done));`,
  "bare node:http2": `
    const session = require("node:http2").connect("http://" + address);
    const body = Buffer.concat([Buffer.alloc(5), message]);
    body.writeUInt32BE(message.length, 1);
    const headers = { ":method": "POST", ":path": path, "content-type": "application/grpc", te: "trailers" };
    const call = () => new Promise((resolve) => session.request(headers).on("close", resolve).resume().end(body));`,
};

const script = (client: string) => `
  const [address, path, encoded] = process.argv.slice(1);
  const message = Buffer.from(encoded, "base64");
  const before = process.cpuUsage();
  ${client}
  let left = ${CALLS};
  const worker = async () => {
    while (left-- > 0) await call();
  };
  Promise.all(Array.from({ length: ${AT_ONCE} }, worker)).then(() => {
    const { user, system } = process.cpuUsage(before);
    console.log((user + system) / 1000);
    process.exit();
  });`;

export const benchmark: Benchmark = async () => {
  const { check } = ResourceProvider;
  const message = encode(check.request, { news: sampleProperties(0) }).toString("base64");
  let answered = 0;
  const server = await serve(
    implement(ResourceProvider, {
      check: ({ news }) => {
        answered++;
        return { inputs: news };
      },
    }),
  );
  const measure = (client: string) => async () => {
    answered = 0;
    const command = [process.execPath, "-e", script(client), server.address, check.path, message];
    const { stdout } = await must(command, { cwd: repoRoot, env: cleanEnv() });
    if (answered !== CALLS) throw new Error(`${answered} calls arrived.`);
    return Number(stdout);
  };
  const rows: Row[] = [];
  for (const [peer, client] of Object.entries(PEERS)) {
    const times = await inTurns(ROUNDS, measure(OURS), measure(client));
    rows.push({ work: "load a client and make 1,000 calls: CPU", unit: "ms", peer, ...times });
  }
  await server.close();
  return rows;
};
