// How a plugin that has started says where it listens.
import { notAProvider } from "@purlin/plugins/terraform";
import { errorCode } from "@purlin/support";
import { readLines, describeExit, type ProcessExit, type SupervisedProcess } from "@purlin/support/processes";
import { UserError } from "../../error-codes.js";
import type { LastWords } from "./output.js";
import type { ProtocolVersion } from "./services.js";

const START_TIMEOUT_SECONDS = 60;

export interface Handshake {
  readonly protocol: ProtocolVersion;
  readonly address: string;
}

/** Reads a line such as `1|5|unix|/tmp/plugin123|grpc|`. Any other line gives nothing. */
function parseHandshake(file: string, line: string): Handshake | undefined {
  const [, version, network, address, transport] = /^1\|(\d+)\|(unix|tcp)\|([^|]+)(?:\|(\w*))?/.exec(line) ?? [];
  if (address === undefined) return undefined;
  if ((version !== "5" && version !== "6") || transport !== "grpc") {
    throw new UserError(`${file} speaks version ${version} of Terraform's plugin protocol, and not 5 or 6.`, {
      code: "terraform/protocol",
      fix: "Use a release of the provider that works with Terraform 0.12 or later.",
    });
  }
  return { protocol: version === "5" ? 5 : 6, address: network === "unix" ? `unix:${address}` : address };
}

function earlyExit(file: string, exit: ProcessExit, lastWords: LastWords): UserError {
  if (errorCode(exit.error) !== "EACCES") {
    return notAProvider(file, `it ${describeExit(exit)} without answering as a plugin.${lastWords.quote()}`);
  }
  return new UserError(`${file} is not executable.`, {
    code: "terraform/not-executable",
    fix: "Run `chmod +x` on it.",
  });
}

export function waitForHandshake(file: string, process: SupervisedProcess, lastWords: LastWords): Promise<Handshake> {
  let timer: NodeJS.Timeout;
  const handshake = new Promise<Handshake>((resolve, reject) => {
    const giveUp = (): void => {
      reject(
        notAProvider(file, `it did not answer as a plugin in ${START_TIMEOUT_SECONDS} seconds.${lastWords.quote()}`),
      );
    };
    timer = setTimeout(giveUp, START_TIMEOUT_SECONDS * 1000);
    void process.exited.then((exit) => reject(earlyExit(file, exit, lastWords)));
    readLines(process.child.stdout, (line) => {
      try {
        const found = parseHandshake(file, line);
        if (found) resolve(found);
        else if (/^\d+$/.test(line)) reject(notAProvider(file, "it answers as a Pulumi plugin does."));
        else lastWords.add(line);
      } catch (error) {
        reject(error);
      }
    });
  });
  return handshake.finally(() => clearTimeout(timer));
}
