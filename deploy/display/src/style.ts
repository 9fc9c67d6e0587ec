import { createColors } from "picocolors";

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
  const colours = createColors(colour);
  const paint = (name: Colour): Paint => {
    return (text) => text && colours[name](text);
  };
  return {
    bold: paint("bold"),
    dim: paint("dim"),
    red: paint("red"),
    green: paint("green"),
    yellow: paint("yellow"),
    blue: paint("blue"),
    magenta: paint("magenta"),
    cyan: paint("cyan"),
  };
}
