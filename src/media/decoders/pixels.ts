import type { Size } from "../../benchmark/item.ts";

/** Eight bits a channel, row by row. */
export interface Pixels extends Size {
  channels: 1 | 2 | 3 | 4;
  data: Uint8Array;
}
