import type { JsonValue } from "@purlin/protocol/values";
import { findDeepNesting, isObject, messageOf } from "@purlin/support";
import { UserError } from "../error-codes.js";
import { STEP_OPS, type StepOp } from "../events.js";

export const PLAN_FORMAT = "purlin-plan";
export const PLAN_VERSION = 1;
/** Only a plan with moves has it, so that a release which knows no moves refuses those plans alone. */
const VERSION_WITH_MOVES = 2;

/** An entry of a project's file of moves. An address is a URN from its type on: `PARENT_TYPE$TYPE::NAME`. */
export interface RecordedMove {
  /** When it was accepted, in RFC 3339. */
  readonly at?: string;
  /** Where it was accepted. In another stack, that stack's name may stand for this one within a resource's name. */
  readonly stack?: string;
  readonly from: string;
  readonly to: string;
}

/** The options that decide whether and where an object can be destroyed. */
export interface PlannedOptions {
  readonly protect?: true;
  readonly retainOnDelete?: true;
  readonly deletedWith?: string;
  /** The provider's URN. */
  readonly provider?: string;
  readonly import?: string;
}

export interface PlannedResource {
  readonly steps: readonly StepOp[];
  /** The IDs of the existing objects that the steps are about. */
  readonly ids?: readonly string[];
  readonly deleteFirst?: boolean;
  /** Base64. The provider's random choices, such as names, come from it. */
  readonly seed?: string;
  /** The inputs that change, in signature form, with `null` for a removal. A secret has no value here. */
  readonly inputs?: Readonly<Record<string, JsonValue>>;
  readonly options?: PlannedOptions;
}

/** What a preview found to do. A resource that stays as it is has no entry. */
export interface Plan {
  readonly format: typeof PLAN_FORMAT;
  readonly version: typeof PLAN_VERSION | typeof VERSION_WITH_MOVES;
  readonly project: string;
  readonly stack: string;
  readonly resources: Readonly<Record<string, PlannedResource>>;
  /** Those that the preview accepted, and that the project's file does not have yet. */
  readonly moves?: readonly RecordedMove[];
}

export function withMoves(plan: Plan, moves: readonly RecordedMove[]): Plan {
  return moves.length > 0 ? { ...plan, version: VERSION_WITH_MOVES, moves } : plan;
}

const DEEPEST_NESTING = 1000;

export function serializePlan(plan: Plan): string {
  return `${JSON.stringify(plan, undefined, 2)}\n`;
}

/** `file` is named in errors. */
export function parsePlan(text: string, file: string): Plan {
  const refusal = (problem: string, fix = "Make a new one with `purlin preview --save-plan FILE`."): UserError =>
    new UserError(problem, { code: "engine/bad-plan", at: { file }, fix });

  if (findDeepNesting(text, DEEPEST_NESTING) !== undefined) {
    throw refusal(`This is not a plan: it is nested more than ${DEEPEST_NESTING} levels deep.`);
  }
  let json: unknown;
  try {
    json = JSON.parse(text.replace(/^\uFEFF/, ""));
  } catch (error) {
    throw refusal(`This is not a plan, or is damaged: it is not valid JSON (${messageOf(error)}).`);
  }
  if (!isObject(json)) throw refusal("This is not a plan: it does not hold a JSON object.");
  if ("resourcePlans" in json) throw refusal("This plan was made by Pulumi, and Purlin has a format of its own.");
  if (json.format !== PLAN_FORMAT) throw refusal(`This is not a plan: its "format" is not "${PLAN_FORMAT}".`);
  if (json.version !== PLAN_VERSION && json.version !== VERSION_WITH_MOVES) {
    throw refusal(
      `The plan has version ${JSON.stringify(json.version)}, and this Purlin reads versions ${PLAN_VERSION} and ${VERSION_WITH_MOVES}.`,
    );
  }
  if (!isText(json.project) || !isText(json.stack) || !isObject(json.resources)) {
    throw refusal('The plan needs a "project", a "stack" and "resources".');
  }
  for (const [urn, resource] of Object.entries(json.resources)) {
    const field = isObject(resource) ? firstBadField(resource) : "steps";
    if (field) throw refusal(`The plan is damaged at "${field}" of ${urn}.`);
  }
  const { moves = [] } = json;
  if (!Array.isArray(moves) || !moves.every(isMove)) throw refusal('The plan is damaged at "moves".');
  return json as unknown as Plan;
}

function isMove(move: unknown): boolean {
  if (!isObject(move) || ![move.at, move.stack, move.from, move.to].every(isText)) return false;
  return (
    !Number.isNaN(Date.parse(String(move.at))) && [move.from, move.to].every((text) => String(text).includes("::"))
  );
}

function firstBadField(resource: Record<string, unknown>): string | undefined {
  const isListOf = (value: unknown, test: (item: unknown) => boolean): boolean =>
    Array.isArray(value) && value.every(test);
  const { steps, ids = [], deleteFirst = false, seed = "", inputs = {}, options = {} } = resource;
  const verdicts = {
    steps: isListOf(steps, (step) => STEP_OPS.includes(step as StepOp)),
    ids: isListOf(ids, isText),
    deleteFirst: typeof deleteFirst === "boolean",
    seed: isText(seed),
    inputs: isObject(inputs),
    options: isObject(options),
  };
  return Object.entries(verdicts).find(([, isGood]) => !isGood)?.[0];
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}
