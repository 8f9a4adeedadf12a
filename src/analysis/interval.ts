/** A score with its 95% interval. The interval is null below two documents, the score without items. */
export interface Estimate {
  score: number | null;
  low: number | null;
  high: number | null;
  items: number;
  documents: number;
}

/** What an interval is made from. */
export interface Summary {
  mean: number;
  /** Clustered by document; NaN below two documents. */
  standardError: number;
  items: number;
  documents: number;
  /** How many documents of equal size would carry as much information (Kish). */
  effectiveDocuments: number;
  /** Of one such document's score. */
  variance: number;
  /** Each document's summed values and summed weights. */
  totals: number[];
  weights: number[];
}

export const Z_95 = 1.959963984540054;

/** The mean of the scores that are not NaN. `documents` gives each item's source document. */
export function estimateMean(scores: ArrayLike<number>, documents: ArrayLike<number>): Estimate {
  return estimateOf(summarise(scores, documents), 1);
}

/** Σ numerators / Σ denominators, as for pooled CER, cell accuracy and F1. An error rate may exceed 1. */
export function estimateRatio(
  numerators: ArrayLike<number>,
  denominators: ArrayLike<number>,
  documents: ArrayLike<number>,
): Estimate {
  const summary = summarise(numerators, documents, denominators);
  let ceiling = 1;
  summary.totals.forEach((total, document) => {
    const weight = summary.weights[document] as number;
    if (weight > 0 && total > weight) ceiling = Math.max(ceiling, total / weight);
  });
  return estimateOf(summary, ceiling > 1 || summary.mean > 1 ? Math.max(ceiling, 2 * summary.mean) : 1);
}

function estimateOf(summary: Summary, ceiling: number): Estimate {
  const { mean, items, documents } = summary;
  if (!Number.isFinite(mean)) return { score: null, low: null, high: null, items, documents };
  if (documents < 2) return { score: mean, low: null, high: null, items, documents };
  const low = Math.max(0, mean - reach(summary, mean));
  const high = Math.min(ceiling, mean + reach(summary, ceiling - mean));
  return { score: mean, low, high, items, documents };
}

/**
 * How far the interval extends from the mean towards a limit that lies `room` away.
 *
 * A small sample often lacks the rare total failure, so its own variance misleads. This asks instead
 * how many documents at the limit could be mixed into the observed ones before the observed mean would
 * be 1.96 standard errors off. For right-or-wrong scores that is Wilson's interval; with many documents
 * it approaches the usual mean ± 1.96 standard errors.
 */
export function reach(summary: Pick<Summary, "variance" | "effectiveDocuments">, room: number): number {
  if (room <= 0) return 0;
  const { variance, effectiveDocuments: trials } = summary;
  // The right-or-wrong score with this mean and variance is worth `scale` when right.
  const scale = room + variance / room;
  const right = (trials * room) / scale;
  return room - scale * wilsonLow(right - continuityCorrection(right, trials), trials);
}

/** How many documents like these, in all, would bring `reach` below `distance`. More than there are now. */
export function documentsToNarrow(summary: Summary, room: number, distance: number): number {
  const { variance, documents, effectiveDocuments } = summary;
  const reachWith = (count: number): number =>
    reach({ variance, effectiveDocuments: (effectiveDocuments * count) / documents }, room);
  let needed = documents + 1;
  while (needed < 1e9 && reachWith(needed) >= distance) needed += Math.ceil(needed / 100);
  return needed;
}

/**
 * Wilson's limit is too bold on the side of the rarer outcome. It covers as little as 84% after one to
 * three events, which lose half an event here, and just under 92% after five or more, which lose a tenth.
 */
function continuityCorrection(events: number, trials: number): number {
  if (events < 4) return Math.min(events, 1, 4 - events) / 2;
  return Math.max(0, Math.min(events - 4, 1, trials / 2 - events)) / 10;
}

function wilsonLow(right: number, trials: number): number {
  const z2 = Z_95 * Z_95;
  const spread = Z_95 * Math.sqrt(Math.max(0, right * (1 - right / trials)) + z2 / 4);
  return Math.max(0, (right + z2 / 2 - spread) / (trials + z2));
}

/** Sums the values that are not NaN by document. An item weighs 1 unless `itemWeights` says otherwise. */
export function summarise(
  values: ArrayLike<number>,
  documents: ArrayLike<number>,
  itemWeights?: ArrayLike<number>,
): Summary {
  const totals: number[] = [];
  const weights: number[] = [];
  let places: Map<number, number> | undefined;
  const seen: number[] = [];
  let items = 0;
  let total = 0;
  let weight = 0;
  for (let item = 0; item < values.length; item++) {
    const value = values[item] as number;
    const itemWeight = itemWeights ? (itemWeights[item] as number) : 1;
    if (Number.isNaN(value + itemWeight) || (value === 0 && itemWeight === 0)) continue;
    const document = documents[item] as number;
    let place = seen.length - 1;
    if (place < 0 || document !== seen[place]) {
      // While documents come in ascending order, each is new and needs no look-up.
      if (place >= 0 && document < (seen[place] as number))
        places ??= new Map(seen.map((id, at) => [id, at]));
      place = places?.get(document) ?? seen.length;
      if (place === seen.length) {
        places?.set(document, place);
        seen.push(document);
        totals.push(0);
        weights.push(0);
      }
    }
    totals[place] = (totals[place] as number) + value;
    weights[place] = (weights[place] as number) + itemWeight;
    items++;
    total += value;
    weight += itemWeight;
  }
  const mean = total / weight;
  return {
    mean,
    items,
    documents: totals.length,
    totals,
    weights,
    ...scatter(totals, weights, mean, weight),
  };
}

function scatter(
  totals: number[],
  weights: number[],
  mean: number,
  weight: number,
): Pick<Summary, "standardError" | "effectiveDocuments" | "variance"> {
  const count = totals.length;
  let squares = 0;
  let leveraged = 0;
  let concentration = 0;
  for (let document = 0; document < count; document++) {
    const share = (weights[document] as number) / weight;
    const square = ((totals[document] as number) / weight - mean * share) ** 2;
    squares += square;
    // A long document pulls the mean towards itself, which hides part of its deviation.
    if (share < 1) leveraged += square / (1 - share);
    concentration += share * share;
  }
  const effectiveDocuments = 1 / concentration;
  return {
    standardError: count < 2 ? Number.NaN : Math.sqrt((squares * count) / (count - 1)),
    effectiveDocuments,
    variance: leveraged * (effectiveDocuments - 1),
  };
}
