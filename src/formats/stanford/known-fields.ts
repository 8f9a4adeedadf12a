import { findIn } from "../../benchmark/truth/lookup.ts";
import type { Field, TruthOrigin } from "../../fields/field.ts";
import type { Json, JsonObject } from "../../support/json.ts";

/** How one kind of value is compared by default, and where its truth is. */
export interface KnownField {
  field: Field;
  /** In ground_truth.json, the first that the checkout has. */
  typed: Exclude<TruthOrigin, string>[];
  /** The same value as Stanford's scripts derive it: from the file name, or from the image's table. */
  derived?: Exclude<TruthOrigin, string>;
}

/** The whole cell is right, and so is its title without a starting time, notes in brackets and listing codes. */
const PROGRAMME = String.raw`^((?:\(\d+:\d\d\) )?(?<or>.+?)(?: \(.*| \+?\d{4,}.*| \d{3})?)$`;
const TITLE = String.raw`^(?:\(\d+:\d\d\) )?(.+?)(?: \(.*| \+?\d{4,}.*| \d{3})?$`;
/** The whole label is right, and so are the station's name and its number, alone or together. */
const CHANNEL = String.raw`^(?=(.+))(?=\D*(?<or_number>\d[\d.]*)|)(?<or_both>(?:\d+ )?(?<or_name>\p{L}[\p{L}&!]*))?`;
/** No prompt asks for the year, which a guide seldom prints. */
const DAY = String.raw`^((?<or>.+?),? \d{4}|.+)`;
/** Columns are headed by hours and half hours, often without AM or PM. A programme may start at 5:05. */
const HEADING = String.raw`^((?<or>\d+:[03]0)(?: [AP]M)?)$`;

const plain: Field = { type: "text", ignore: ["punctuation"] };
/** For a cell that is to be copied out, where one slip should not cost everything. */
const copied: Field = { type: "fuzzy" };
const programme: KnownField = {
  field: plain,
  typed: ["first_program_raw", "first_program"].map((path) => ({ path, pattern: PROGRAMME })),
};
const channel: KnownField = {
  field: plain,
  typed: ["first_channel_raw", "first_channel"].map((path) => ({ path, pattern: CHANNEL })),
};

const KNOWN = new Map(
  Object.entries<KnownField>({
    newspaper_name: {
      // Clippings print the place in brackets after the paper's name.
      field: {
        type: "text",
        ignore: ["punctuation", "brackets"],
        description: "Without the place of publication.",
        equate: { "the ": "", the_: "" },
      },
      typed: [{ path: "newspaper_name" }],
      derived: { pattern: "^(.+?)(?:_Sun)?__[A-Z][a-z]{2}_" },
    },
    newspaper_date: {
      field: { type: "date", dateOrder: "mdy", equate: { _: " " } },
      typed: [{ path: "newspaper_date" }],
      derived: { pattern: String.raw`__([A-Z][a-z]{2}_\d+__\d{4})` },
    },
    day_of_week: { field: plain, typed: [{ path: "day_of_week" }], derived: { path: "Day" } },
    tv_guide_date: {
      field: { type: "date", dateOrder: "mdy" },
      typed: [{ path: "tv_guide_date", pattern: DAY }],
      derived: { path: "Day of Week", pattern: String.raw`^\p{L}+, ((?<or>.+), \d{4})` },
    },
    first_program: programme,
    first_program_raw: { field: copied, typed: programme.typed.map(({ path }) => ({ path })) },
    first_program_name: {
      field: plain,
      typed: [{ path: "first_program_name" }, { path: "first_program", pattern: TITLE }],
    },
    first_program_trailing: { field: copied, typed: [{ path: "first_program_trailing" }] },
    first_channel: channel,
    first_channel_raw: { field: copied, typed: channel.typed.map(({ path }) => ({ path })) },
    first_channel_name: { field: plain, typed: [{ path: "first_channel_name" }] },
    first_channel_numbers: {
      field: { type: "list", of: { type: "text" } },
      typed: [{ path: "first_channel_numbers" }],
    },
    all_channels: {
      field: { type: "list", of: plain },
      typed: [{ path: "all_channels" }],
      derived: { path: "Channel" },
    },
    all_times: {
      field: { type: "list", of: { type: "time" } },
      typed: ["all_times.hours", "all_times"].map((path) => ({ path, pattern: HEADING })),
      derived: { path: "Time2", pattern: HEADING },
    },
  }),
);

const PLAIN_TYPES = new Map<string, Field>([
  ["array", { type: "list", of: { type: "text" } }],
  ["list", { type: "list", of: { type: "text" } }],
  ...["int", "integer", "float", "number"].map((type): [string, Field] => [type, { type: "number" }]),
  ...["bool", "boolean"].map((type): [string, Field] => [type, { type: "boolean" }]),
]);

/** `first_channel_2` asks for the same as `first_channel`. `truthPath` is from the benchmark's scoring block. */
export function knownField(name: string, type: string, truthPath: string | undefined): KnownField {
  const field = PLAIN_TYPES.get(type) ?? { type: "text" };
  const known = KNOWN.get(name) ?? KNOWN.get(name.replace(/_\d+$/, ""));
  const fits =
    (known?.field.type === "list") === (field.type === "list") &&
    (truthPath === undefined || known?.typed.some(({ path }) => path === truthPath));
  return known && fits ? known : { field, typed: [{ path: truthPath ?? name }] };
}

/** A value of one image's ground truth. The two forms call a whole cell `first_program` and `first_program_raw`. */
export function groundTruthAt(record: JsonObject, path: string): Json | undefined {
  const spellings = [path, `${path}_raw`, path.replace(/_raw$|\.hours$/, "")];
  return spellings.map((spelling) => findIn(record, spelling)).find(Boolean)?.value;
}
