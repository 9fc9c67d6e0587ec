import { displayWidth, padToWidth } from "@purlin/display";

const GAP = "  ";

/** One line a row, with the cells in columns. */
export function alignColumns(rows: readonly (readonly string[])[]): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, displayWidth(cell))));
  }
  return rows.map((row) => {
    const cells = row.map((cell, column) => (column < row.length - 1 ? padToWidth(cell, widths[column]!) : cell));
    return cells.join(GAP).trimEnd();
  });
}
