import { readFileSync } from "node:fs";
import { join } from "node:path";
import { route, type Route } from "../http/route.js";
import { sha256 } from "../ids.js";
import { DAY, toSeconds } from "../time.js";

interface Asset {
  readonly url: string;
  readonly type: string;
  readonly text: string;
  /** It changes with the text, so that a browser drops its copy after an upgrade. */
  readonly path: string;
}

function asset(name: string, type: string): Asset {
  const text = readFileSync(join(__dirname, "assets", name), "utf8");
  const url = `/assets/${name}`;
  return { url, type, text, path: `${url}?v=${sha256(text).slice(0, 10)}` };
}

const style = asset("console.css", "text/css");
const live = asset("live.js", "text/javascript");
const icon = asset("icon.svg", "image/svg+xml");

export const ASSET_PATHS = { style: style.path, live: live.path, icon: icon.path };

export const assetRoutes: readonly Route[] = [style, live, icon].map(({ url, type, text }) =>
  route({
    method: "GET",
    url,
    access: "public",
    handle(_call, { reply }) {
      reply.type(`${type}; charset=utf-8`).header("cache-control", `max-age=${toSeconds(DAY)}`);
      return text;
    },
  }),
);
