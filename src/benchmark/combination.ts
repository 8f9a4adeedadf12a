import { z } from "zod";
import { type Contender, contenderDeclaration, describedContender } from "./contender.ts";
import { label } from "./shared-declarations.ts";

/** The id of a contender, a model, or a contender written out in place. */
export type Member = string | Contender;

/** Several contenders that answer as one. */
export interface Combination {
  id: string;
  kind: "vote" | "cascade";
  /** A cascade's last member is the one that is asked where the others disagree. */
  members: Member[];
  /** Set if it takes part in only one benchmark. */
  benchmark?: string;
}

export function isCombination(contender: Contender | Combination): contender is Combination {
  return "members" in contender;
}

/** Those that are one model each. */
export function singles(contenders: (Contender | Combination | undefined)[]): Contender[] {
  return contenders.flatMap((contender) => (!contender || isCombination(contender) ? [] : contender));
}

export function nameOf(member: Member): string {
  return typeof member === "string" ? member : member.id;
}

function combinationId(kind: Combination["kind"], members: Member[]): string {
  const names = members.map((member) => nameOf(member).replace(/^[^/]*\//, ""));
  if (kind === "cascade") names.splice(-1, 0, "then");
  return `${kind}/${names.join("+")}`;
}

export const NOT_NESTED = "a vote or cascade cannot be a member of one. List its members instead.";

const member = z.preprocess(
  (given, context) => {
    const isNested = typeof given === "object" && given !== null && ("vote" in given || "cascade" in given);
    if (isNested) context.addIssue(NOT_NESTED);
    // A list has no gaps, so only a cascade's last member can be absent.
    if (given === undefined)
      context.addIssue(
        'this is missing. Name the contender to ask where the others disagree, as in "then: openai/gpt-5".',
      );
    return given;
  },
  z.union([label, describedContender]),
);
const common = {
  id: label.optional().describe("Its name in rankings."),
  benchmark: label.optional().describe("The only benchmark that it takes part in."),
};

function combination(
  kind: Combination["kind"],
  members: Member[],
  { id, benchmark }: Partial<Combination>,
): Combination {
  return { id: id ?? combinationId(kind, members), kind, members, benchmark };
}

const voteDeclaration = z
  .strictObject({
    ...common,
    vote: z
      .array(member)
      .min(2, "list at least two members. Three or five can outvote each other.")
      .describe("Contenders that vote on each cell. Ties go to the earlier one."),
  })
  .transform((declared) => combination("vote", declared.vote, declared));

const cascadeDeclaration = z
  .strictObject({
    ...common,
    cascade: z
      .array(member)
      .min(2, "list at least two members, so that they can agree or disagree.")
      .describe("The contenders that are always asked."),
    // biome-ignore lint/suspicious/noThenProperty: a key of the user's file, and never a function
    then: member.describe("The contender that is asked where they disagree."),
  })
  .transform((declared) => combination("cascade", [...declared.cascade, declared.then], declared));

/** One entry of `models:`. */
export const listedContender: z.ZodType<Contender | Combination> = z.union([
  contenderDeclaration,
  voteDeclaration,
  cascadeDeclaration,
]);

/** The contender itself, or the members that a combination gives as a model or writes out. */
export function writtenIn(contender: Contender | Combination): Contender[] {
  if (!isCombination(contender)) return [contender];
  return contender.members.flatMap((one) => {
    if (typeof one !== "string") return one;
    return one.includes("+") ? [] : (contenderDeclaration.safeParse(one).data ?? []);
  });
}
