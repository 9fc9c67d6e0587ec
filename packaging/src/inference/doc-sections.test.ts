import { expect, test } from "vitest";
import { descriptionOf } from "./doc-sections.js";

test("remarks and examples are not part of the section on import", () => {
  const tags = [
    { name: "remarks", text: "It is slow." },
    { name: "example", text: "box();" },
  ];
  expect(descriptionOf({ text: "A box.\n\n## Import\nUse its number.", tags })).toMatch(
    /^A box\.\n\nIt is slow\.\n\n## Example Usage[^]*## Import\nUse its number\.$/,
  );
});
