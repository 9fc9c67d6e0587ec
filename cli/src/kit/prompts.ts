import { createInterface } from "node:readline";
import { type Readable, Writable } from "node:stream";
import { printableLine, printableText } from "@purlin/display";
import { UserError } from "../error-codes.js";
import type { Output } from "./output.js";

export interface Terminal {
  readonly input: Readable;
  readonly output: Output;
}

export function declined(): UserError {
  return new UserError("Cancelled. Nothing was changed.", { code: "cli/declined" });
}

const ignore = (): void => {};

function readLine({ input, output }: Terminal, label: string, echo: Writable): Promise<string> {
  const lines = createInterface({ input, output: echo, terminal: true, historySize: 0 });
  // A terminal that has been closed fails to leave raw mode. That only ends the question.
  if (!input.listeners("error").includes(ignore)) input.on("error", ignore);
  lines.on("error", () => setImmediate(() => lines.close()));
  output.isAsking = true;
  lines.on("close", () => (output.isAsking = false));
  return new Promise((resolve, reject) => {
    const abandon = (): void => {
      output.write("\n");
      reject(declined());
    };
    lines.on("SIGINT", () => lines.close()).on("close", abandon);
    lines.question(label, (answer) => {
      lines.off("close", abandon).close();
      resolve(answer);
    });
  });
}

function labelOf(question: string): string {
  const text = printableText(question).trimEnd();
  return /[:?\]]$/.test(text) ? `${text} ` : `${text}: `;
}

export async function ask(terminal: Terminal, question: string, fallback?: string): Promise<string> {
  const label = labelOf(fallback ? `${question} (${fallback})` : question);
  const answer = await readLine(terminal, label, terminal.output.stream);
  return answer === "" ? (fallback ?? "") : answer;
}

export async function askSecret(terminal: Terminal, question: string): Promise<string> {
  const nowhere = new Writable({ write: (_chunk, _encoding, done) => done() });
  // The terminal's own echo is off before the question shows, so that a quick paste is hidden too.
  const reading = readLine(terminal, "", nowhere);
  terminal.output.write(labelOf(question));
  const answer = await reading;
  terminal.output.write("\n");
  return answer;
}

export async function askToConfirm(terminal: Terminal, question: string, typed?: string): Promise<void> {
  if (typed === undefined) {
    const answer = await ask(terminal, `${question} [y/N]`);
    if (!/^y(es)?$/i.test(answer.trim())) throw declined();
  } else {
    terminal.output.write(`${printableText(question)}\n`);
    const answer = await ask(terminal, `Type "${typed}" to confirm`);
    if (answer.trim() !== typed) throw declined();
  }
}

export async function askToChoose<Choice extends string>(
  terminal: Terminal,
  question: string,
  choices: readonly Choice[],
  fallback?: string,
): Promise<Choice> {
  const numbered = choices.map((choice, index) => `  ${index + 1}. ${printableLine(choice)}\n`);
  terminal.output.write(`${printableText(question)}\n${numbered.join("")}`);
  for (;;) {
    const answer = (await ask(terminal, "Number or name", fallback)).trim();
    const choice = choices.find((candidate) => candidate === answer) ?? choices[Number(answer) - 1];
    if (choice !== undefined) return choice;
  }
}
