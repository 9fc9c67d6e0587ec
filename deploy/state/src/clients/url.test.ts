import { expect, test } from "vitest";
import { openStore } from "../stores/open.js";
import { contextWith } from "../test-support/stacks.js";
import { redactUrl } from "./url.js";

test.each([
  ["postgres://app:pw@db:5432/state?table=t", "postgres://app:****@db:5432/state?table=t"],
  ["postgres://app@db/state?sslkey=a.key&password=pw", "postgres://app@db/state?sslkey=a.key&password=****"],
  ["s3://state?region=eu-west-1&kmskeyid=alias/a", "s3://state?region=eu-west-1&kmskeyid=alias/a"],
  ["file:///home/a:b@c", "file:///home/a:b@c"],
])("%s is shown as %s", (url, shown) => {
  expect(redactUrl(url)).toBe(shown);
});

test.each([
  "postgres://app@server:HIDE@db/state?sslmode=wrong",
  "postgres://app:HIDE/HIDE@db/state",
  "postgres://app:12/HIDE@db/state",
  "postgres://app:HIDE?HIDE@db/state",
  "postgres://app:12?HIDE=HIDE@db/state",
  "postgres://app:HIDE@HIDE/HIDE@db/state",
  "postgres://app:HIDE&token=HIDE@db/state?sslmode=wrong",
  "postgres://db/state?password=HIDE@HIDE&sslmode=wrong",
  "postgres://db/state?pass%77ord=HIDE&sslmode=wrong",
  "postgres:/app:HIDE@db/state",
  "app:HIDE@db/state",
  "host=db password=HIDE dbname=state",
  "s3://AKIA:HIDE@state",
  "s3://AKIA:HIDE/HIDE@state",
  "s3://state?secret_access_key=HIDE",
  "s3://state?endpoint=https%3A%2F%2Fme%3AHIDE%40host&unknown=1",
  "azblob://state?sv=2020&sig=HIDE",
  "AccountName=a;AccountKey=HIDE",
  "https://HIDE@api.example.test",
])("%s is refused without showing its secret", async (url) => {
  const error = await openStore(url, contextWith()).catch((thrown) => thrown);
  expect(error.code).toMatch(/^backend\/(invalid-url|unsupported)$/);
  expect(error.message + redactUrl(url)).not.toContain("HIDE");
});
