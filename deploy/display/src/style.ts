type Paint = (text: string) => string;

/** Colours for terminal text. Every one leaves the text alone when colour is off. */
export interface Style {
  readonly bold: Paint;
  readonly dim: Paint;
  readonly red: Paint;
  readonly green: Paint;
  readonly yellow: Paint;
  readonly blue: Paint;
  readonly magenta: Paint;
  readonly cyan: Paint;
}

export type Colour = keyof Style;

export function createStyle(colour: boolean): Style {
  const paint = (open: number, close: number): Paint => {
    return (text) => (colour && text !== "" ? `\x1b[${open}m${text}\x1b[${close}m` : text);
  };
  return {
    bold: paint(1, 22),
    dim: paint(2, 22),
    red: paint(31, 39),
    green: paint(32, 39),
    yellow: paint(33, 39),
    blue: paint(34, 39),
    magenta: paint(35, 39),
    cyan: paint(36, 39),
  };
}
