import type { ScalarType } from "./field.ts";
import type { ScalarDefinition } from "./scalar-type.ts";
import { boolean } from "./types/boolean.ts";
import { box } from "./types/box.ts";
import { choice } from "./types/choice.ts";
import { date } from "./types/date.ts";
import { enumeration } from "./types/enum.ts";
import { exact } from "./types/exact.ts";
import { fuzzy } from "./types/fuzzy.ts";
import { judged } from "./types/judged.ts";
import { name } from "./types/name.ts";
import { number } from "./types/number.ts";
import { text } from "./types/text.ts";
import { time } from "./types/time.ts";
import { transcription } from "./types/transcription.ts";
import { xml } from "./types/xml.ts";

export const SCALAR_TYPES: Record<ScalarType, ScalarDefinition> = {
  exact,
  text,
  fuzzy,
  transcription,
  number,
  date,
  time,
  boolean,
  enum: enumeration,
  name,
  xml,
  box,
  choice,
  judged,
};
