export interface Option {
  readonly value: string;
  readonly label: string;
  readonly isChosen: boolean;
}

/** Those of a `select`. */
export function optionsOf(values: readonly string[], chosen?: string, labelOf = (value: string) => value): Option[] {
  return values.map((value) => ({ value, label: labelOf(value), isChosen: value === chosen }));
}
