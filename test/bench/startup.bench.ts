import { must } from "../support/process.js";
import { inTurns, seconds, type Benchmark, type Row } from "./measure.js";
import { benchStack, thingsProgram, timed, UP } from "./support/stacks.js";

const typedProgram = (note: string) => `
  import * as pulumi from "@pulumi/pulumi";
  class Thing extends pulumi.CustomResource {}
  export const id = new Thing("instant:index:Thing", "thing", { note: "${note}" }).id;`;

export const benchmark: Benchmark = async () => {
  const plain = await benchStack("purlin", { "index.js": thingsProgram(1) });
  await plain.must(...UP);
  const emptyNode = () => seconds(() => must([process.execPath, "-e", ""], { env: plain.env }));
  const rows: Row[] = [];
  for (const command of ["version", "stack output"]) {
    const { ours, theirs } = await inTurns(21, () => timed(plain, command.split(" ")), emptyNode);
    const peer = `an empty Node ${process.versions.node}`;
    rows.push({
      work: `purlin ${command}`,
      unit: "ms",
      peer,
      ours: ours * 1000,
      theirs: theirs * 1000,
      target: { atMost: 2.5 },
    });
  }

  const typed = await benchStack("purlin", { "index.ts": typedProgram("first") });
  let edits = 0;
  const afterEdit = () => {
    typed.write({ "index.ts": typedProgram(`edit ${++edits}`) });
    return timed(typed, ["preview"]);
  };
  const inJavaScript = () => timed(plain, ["preview"]);
  const row = { unit: "s", peer: "the program in JavaScript" } as const;
  rows.push({ ...row, work: "preview in TypeScript, cold type check", ...(await inTurns(5, afterEdit, inJavaScript)) });
  const warm = await inTurns(5, () => timed(typed, ["preview"]), inJavaScript);
  return [...rows, { ...row, work: "preview in TypeScript, cached type check", ...warm }];
};
