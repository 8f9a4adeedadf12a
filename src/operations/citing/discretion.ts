import { homedir } from "node:os";
import type { Project } from "../../benchmark/project.ts";
import { redactReply } from "../../models/redaction.ts";
import { isObject } from "../../support/json.ts";

const SECRET_NAME = /key$|token$|secret|passw|credential|authorization/i;
/** Local servers name a model by its file, as in `/home/me/models/x.gguf` or `lab/C:\models\x.gguf`. */
const FOLDERS = /(?<=^|[\s+(=])([\w.-]+\/)?(?:file:\/\/)?(?:~?\/|[a-z]:[\\/]|\\\\)(?:[^\\/\n+;]*[\\/])+/gi;
const OWN_ADDRESS = /(?<=\w:\/\/)[^\s/@]+@/g;
/** The user's own wording, in which a slash or a word like "key" means something else. */
const WORDING = new Set(["prompts", "credits", "fields"]);

/** A copy of a record that can be published: without keys, and without the folders of this machine. */
export function discreet<T>(record: T, { root, env }: Project): T {
  const secrets = Object.entries(env).flatMap(([name, value]) =>
    value && SECRET_NAME.test(name) ? [value] : [],
  );
  const places = [root, homedir()].filter(({ length }) => length > 3);
  const cleanText = (text: string, isWording: boolean): string => {
    const plain = redactReply(text, secrets).replace(OWN_ADDRESS, "");
    return places.reduce(
      (rest, place) => rest.replaceAll(`${place}/`, "").replaceAll(`${place}\\`, ""),
      isWording ? plain : plain.replace(FOLDERS, "$1"),
    );
  };
  const clean = (value: unknown, isWording: boolean): unknown => {
    if (typeof value === "string") return cleanText(value, isWording);
    if (Array.isArray(value)) return value.map((member) => clean(member, isWording));
    if (!isObject(value)) return value;
    return Object.fromEntries(
      Object.entries(value).map(([name, member]) => [
        name,
        !isWording && typeof member === "string" && SECRET_NAME.test(name)
          ? "[key]"
          : clean(member, isWording || WORDING.has(name)),
      ]),
    );
  };
  return clean(record, false) as T;
}
