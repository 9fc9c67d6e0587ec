import { createRequire } from "node:module";
import { join } from "node:path";
import { decodeStruct, encodeStruct } from "@purlin/protocol/wire";
import { repoRoot } from "../support/files.js";
import { inTurns, seconds, type Benchmark } from "./measure.js";
import { sampleProperties } from "./support/stacks.js";

const { Struct } = createRequire(join(repoRoot, "package.json"))("google-protobuf/google/protobuf/struct_pb.js");

export const benchmark: Benchmark = async () => {
  const maps = Array.from({ length: 5000 }, (_, index) => sampleProperties(index));
  const stock = (map) => Struct.deserializeBinary(Struct.fromJavaScript(map).serializeBinary()).toJavaScript();
  const times = await inTurns(
    3,
    () => seconds(() => maps.forEach((map) => decodeStruct(encodeStruct(map)))),
    () => seconds(() => maps.forEach(stock)),
  );
  return [{ work: "5,000 property maps to bytes and back", unit: "s", peer: "Struct of google-protobuf 4", ...times }];
};
