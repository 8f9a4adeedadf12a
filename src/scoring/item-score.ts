export interface CellCounts {
  right: number;
  wrong: number;
  missed: number;
  invented: number;
  rightlyEmpty: number;
}

/** Edit counts are kept, not rates, so that they can be pooled over items. */
export interface TextErrors {
  characterEdits: number;
  characters: number;
  wordEdits: number;
  words: number;
}

export interface FieldScore {
  /** In 0..1; null when the field is empty on both sides, and so does not enter the item's score. */
  score: number | null;
  cells: CellCounts;
  /** Set when the field holds transcriptions. */
  text?: TextErrors;
}

export interface ItemScore {
  score: number;
  /** The labelled, scored top-level fields. */
  fields: Record<string, FieldScore>;
  /** Further figures: ANLS*, or those of a published or custom scorer. */
  metrics?: Record<string, number>;
}
