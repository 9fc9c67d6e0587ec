import { output } from "./index.js";
import { mapOutput } from "./output.js";
import type { Input, Output, OutputInstance, Unwrap } from "./types.js";

/** One Output of several values, as an array or an object like the one given. */
export function all<T>(val: Record<string, Input<T>>): Output<Record<string, Unwrap<T>>>;
export function all<A, B, C, D, E, F, G, H>(
  values: [Input<A>, Input<B>, Input<C>, Input<D>, Input<E>, Input<F>, Input<G>, Input<H>],
): Output<[Unwrap<A>, Unwrap<B>, Unwrap<C>, Unwrap<D>, Unwrap<E>, Unwrap<F>, Unwrap<G>, Unwrap<H>]>;
export function all<A, B, C, D, E, F, G>(
  values: [Input<A>, Input<B>, Input<C>, Input<D>, Input<E>, Input<F>, Input<G>],
): Output<[Unwrap<A>, Unwrap<B>, Unwrap<C>, Unwrap<D>, Unwrap<E>, Unwrap<F>, Unwrap<G>]>;
export function all<A, B, C, D, E, F>(
  values: [Input<A>, Input<B>, Input<C>, Input<D>, Input<E>, Input<F>],
): Output<[Unwrap<A>, Unwrap<B>, Unwrap<C>, Unwrap<D>, Unwrap<E>, Unwrap<F>]>;
export function all<A, B, C, D, E>(
  values: [Input<A>, Input<B>, Input<C>, Input<D>, Input<E>],
): Output<[Unwrap<A>, Unwrap<B>, Unwrap<C>, Unwrap<D>, Unwrap<E>]>;
export function all<A, B, C, D>(
  values: [Input<A>, Input<B>, Input<C>, Input<D>],
): Output<[Unwrap<A>, Unwrap<B>, Unwrap<C>, Unwrap<D>]>;
export function all<A, B, C>(values: [Input<A>, Input<B>, Input<C>]): Output<[Unwrap<A>, Unwrap<B>, Unwrap<C>]>;
export function all<A, B>(values: [Input<A>, Input<B>]): Output<[Unwrap<A>, Unwrap<B>]>;
export function all<T>(ds: Input<T>[]): Output<Unwrap<T>[]>;
export function all(values: unknown): OutputInstance<any> {
  return output(values);
}

/** Joins the values as text. */
export function concat(...params: Input<any>[]): Output<string> {
  return mapOutput(output(params), (values) => values.join(""));
}

/** A template literal whose placeholders may be Outputs: interpolate`https://${site.host}/`. */
export function interpolate(literals: TemplateStringsArray, ...placeholders: Input<any>[]): Output<string> {
  return mapOutput(output(placeholders), (values) => {
    let text = literals[0]!;
    values.forEach((value, index) => (text += value + literals[index + 1]!));
    return text;
  });
}

/** `JSON.stringify` for a value that may hold Outputs. */
export function jsonStringify(
  obj: Input<any>,
  replacer?: (this: any, key: string, value: any) => any,
  space?: string | number,
): Output<string> {
  return mapOutput(output(obj), (value) => JSON.stringify(value, replacer, space));
}

/** `JSON.parse` for a text that may be an Output. */
export function jsonParse(text: Input<string>, reviver?: (this: any, key: string, value: any) => any): Output<any> {
  const source = output(text);
  return mapOutput(source, async (json) => {
    try {
      return JSON.parse(json, reviver);
    } catch (error) {
      // The parser's own message quotes the text.
      if (error instanceof SyntaxError && (await source.isSecret)) {
        throw new SyntaxError("jsonParse was given a secret that is not valid JSON.");
      }
      throw error;
    }
  });
}
