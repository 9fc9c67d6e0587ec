// The members of a secret: those that a URL or a list of settings holds, and those that look like no secret.
import { unescape } from "node:querystring";

export interface Member {
  readonly key: string;
  readonly text: string;
}

const USER_INFO = /(?<![\w+])([\w+]{1,32}):\/\/([^\s/:@]*)(?::([^\s/]*))?@/g;
/** As in a query, or a database's connection string. */
const PAIR = /(?<![\w.-])([a-z_][\w.-]*)[ \t]*=[ \t]*(?:"([^"\n]*)"|'([^'\n]*)'|([^\s;&"']+))/gi;
/** As in a dotenv file, where a value may have any character. */
const PAIR_LINE = /^(?:export )?(\w+)=([^"'\n].*)$/gm;
const SECRET_KEY = /pass|pwd|secret|token|key|credential|signature|^sig$/i;

const ORDINARY_KEYS = `host hostname server endpoint address domain url uri port db database dbname schema name user
  username engine driver protocol scheme sslmode mode env environment stage level version`;
const ORDINARY_KEY = new RegExp(`(?:^|_)(?:${ORDINARY_KEYS.split(/\s+/).join("|")})$`);
const COMMON_VALUES = new Set(["localhost", "127.0.0.1", "0.0.0.0", "default", "production", "staging", "development"]);
/** A word or a small number, such as `postgres`, `ec2` or `5432`. A token has longer runs, or mixes them more. */
const ORDINARY_WORD = /^(?:[a-z]{0,15}\d{0,2}|\d{1,5})$/;

export function namesSecret(key: string = ""): boolean {
  return SECRET_KEY.test(key);
}

/** The passwords and settings inside a text. One that is not `isSure` is a secret only if it looks like one. */
export function membersIn(text: string): (Member & { readonly isSure: boolean })[] {
  const members = [];
  for (const [, scheme, user = "", password] of text.includes("@") ? text.matchAll(USER_INFO) : []) {
    const isPlaceholder = [scheme, user, "password"].includes(password);
    if (!password) members.push({ key: "user", text: user, isSure: false });
    else if (!isPlaceholder) members.push({ key: "password", text: password, isSure: true });
  }
  const pairs = text.includes("=") ? [...text.matchAll(PAIR), ...text.matchAll(PAIR_LINE)] : [];
  for (const [, key = "", ...values] of pairs) {
    members.push({ key, text: values.join("").trim(), isSure: namesSecret(key) });
  }
  return members.flatMap((member) => [member, { ...member, text: unescape(member.text) }]);
}

/** Whether a member is a host, a public address, a name or the like, which other values hold by chance. */
export function looksOrdinary({ key = "", text }: { readonly key?: string; readonly text: string }): boolean {
  if (namesSecret(key)) return false;
  if (COMMON_VALUES.has(text)) return true;
  const words = key.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, "_").toLowerCase();
  return ORDINARY_KEY.test(words) && text.split(/[./:_-]/).every((word) => ORDINARY_WORD.test(word));
}
