// Compiled from scripts/meta-schema.ts at build time.
import type { ErrorObject } from "ajv";

export interface Validator {
  (value: unknown): boolean;
  errors?: ErrorObject[] | null;
}

export const validatePackage: Validator;
export const validateType: Validator;
export const validateResource: Validator;
export const validateFunction: Validator;
