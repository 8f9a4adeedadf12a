export type { Field } from "../../src/fields/field.ts";
export type * from "../../src/operations/pages/page-data.ts";
export type { Json } from "../../src/support/json.ts";
