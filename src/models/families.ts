// Gateways serve these models under their own prefixes, so a family is told by the name alone.
// A version is a number: 5.6 for gpt-5.6-sol, 4.5 for claude-haiku-4-5.

export function gptVersion(name: string): number | undefined {
  const found = /(?:^|[/:])gpt-(\d(?:\.\d)?)(?!\d)/i.exec(name);
  return found ? Number(found[1]) : undefined;
}

export function isOSeries(name: string): boolean {
  return /(?:^|[/:])o\d(?:-|$)/.test(name);
}

/** A Claude model whose name shows no version is taken to be a current one. */
export function claudeVersion(name: string): number | undefined {
  if (!/claude/i.test(name)) return undefined;
  const found = /claude-(?:[a-z]+-)?(\d)(?:[-.](\d))?(?!\d)/i.exec(name);
  return found ? Number(`${found[1]}.${found[2] ?? 0}`) : 5;
}

/** An alias such as gemini-flash-latest is taken to be Gemini 3. */
export function geminiVersion(name: string): number | undefined {
  if (!/gemini/i.test(name)) return undefined;
  return Number(/gemini-(\d(?:\.\d)?)/i.exec(name)?.[1] ?? 3);
}

/** Whether a model is of a family that reasons at length when no effort is set. */
export function thinksUnasked(name: string): boolean {
  if (/-(lite|chat)\b/.test(name)) return false;
  const [gpt = 0, claude = 0, gemini = 0] = [gptVersion(name), claudeVersion(name), geminiVersion(name)];
  return gpt >= 5 || claude >= 5 || gemini >= 2.5 || isOSeries(name) || /thinking|reason/i.test(name);
}

const TEXT_ONLY =
  /embed|whisper|\btts\b|moderation|rerank|gpt-3\.5|gpt-oss|(^|\/)gpt-4(-0\d+|-32k)?$|(^|\/)o[13]-mini|claude-2|deepseek-(chat|reasoner|r1|v3)|codestral|command-r|command-a-03|gpt.*-(audio|realtime|transcribe)/i;
const SEES =
  /vision|[-\d.]vl\b|llava|pixtral|llama-?4|glm-[\d.]+v|gpt-4o|gpt-4-turbo|mistral-(small|medium|large)-latest/i;

/** Whether a model takes images, where its name tells. */
export function visionByName(name: string): boolean | undefined {
  if (TEXT_ONLY.test(name)) return false;
  const isRecentGpt = (gptVersion(name) ?? 0) > 4 || isOSeries(name);
  return isRecentGpt || /claude|gemini/i.test(name) || SEES.test(name) ? true : undefined;
}

/** Google lists its models as `models/NAME`, and takes them either way. */
export function bareName(name: string): string {
  return name.replace(/^models\//, "");
}
