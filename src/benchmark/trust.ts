import { existsSync, mkdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { digest } from "../support/digest.ts";
import { InputError, type Place } from "../support/problems.ts";

/** Something that a project may do only once its user has approved it. */
export interface Permission {
  kind: "path" | "endpoint" | "store" | "database" | "scorer";
  /** A real path, an address, or a scorer's declaration with the digest of its code. */
  target: string;
  /** The variable whose value an endpoint is sent. An approval does not pass to another. */
  keys?: string;
}

const DEEDS: Record<Permission["kind"], string> = {
  path: "read files outside the project, at",
  endpoint: "send documents and keys to",
  store: "keep its answers outside the project, in",
  database: "exchange answers with",
  scorer: "run the scorer",
};

export function describePermission({ kind, target, keys }: Permission): string {
  return `${keys ? `send documents, and the key in ${keys}, to` : DEEDS[kind]} ${target}`;
}

/** Kept in the user's own configuration, so that a downloaded project cannot approve itself. */
function approvalsFile(root: string): string {
  const { FOLIOBENCH_CONFIG_DIR, XDG_CONFIG_HOME, APPDATA } = process.env;
  const folder =
    FOLIOBENCH_CONFIG_DIR || join(XDG_CONFIG_HOME || APPDATA || join(homedir(), ".config"), "foliobench");
  return join(folder, "trust", `${digest(root)}.json`);
}

function approvals(root: string): Permission[] {
  try {
    return [...JSON.parse(readFileSync(approvalsFile(root), "utf8")).approved];
  } catch {
    return [];
  }
}

export async function approve(root: string, permissions: Permission[]): Promise<void> {
  const { default: writeFile } = await import("write-file-atomic");
  const file = approvalsFile(root);
  mkdirSync(dirname(file), { recursive: true });
  await writeFile(
    file,
    JSON.stringify({ project: root, approved: [...approvals(root), ...permissions] }, null, 2),
  );
}

export function isWithin(folder: string, path: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== ".." && !isAbsolute(steps);
}

export interface Guard {
  allows(permission: Permission): boolean;
  /** Throws unless the user has approved `permission`. */
  require(permission: Permission, place: Place): void;
  /** Throws unless `path` may be an input: no dotfile, and within the project or approved. */
  admit(path: string, place: Place): void;
}

/** With `onMissing`, a missing approval is passed to it and not refused: this is how `trust` finds them. */
export function createGuard(root: string, onMissing?: (permission: Permission) => void): Guard {
  const approved = approvals(root);
  const allows = ({ kind, target, keys }: Permission): boolean =>
    approved.some(
      (other) =>
        other.kind === kind &&
        other.keys === keys &&
        (kind === "path" ? isWithin(other.target, target) : other.target === target),
    );
  const require = (permission: Permission, place: Place): void => {
    if (allows(permission)) return;
    if (!onMissing) {
      throw new InputError(
        `this would ${describePermission(permission)}. If you want that, run "foliobench trust" once.`,
        place,
      );
    }
    approved.push(permission);
    onMissing(permission);
  };
  return {
    allows,
    require,
    admit(path, place) {
      if (!existsSync(path)) return;
      const real = realpathSync(path);
      const isInside = isWithin(root, real);
      const steps = isInside ? relative(root, real).split(sep) : [basename(real)];
      if (steps.some((step) => step.startsWith("."))) {
        throw new InputError(`${real} is a hidden file, and those are never read. Use another file.`, place);
      }
      if (!isInside) require({ kind: "path", target: real }, place);
    },
  };
}
