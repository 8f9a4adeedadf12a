import { join } from "node:path";
import { describePermission, type Permission } from "../../benchmark/trust.ts";
import { addressVariables, endpointKeyVariable, keyVariablesSentTo } from "../../models/catalogue.ts";
import { isLoopback } from "../../support/loopback.ts";
import { type Place, type Problem, warning } from "../../support/problems.ts";
import type { Workspace } from "../workspace.ts";

/** An address that the project itself supplies. */
export interface Destination {
  permission: Permission;
  place: Place;
  /** `advised`: it is on this machine, and gets a key that the project did not bring. */
  approval: "required" | "advised" | "needless";
}

export function endpointPermission(name: string, address: string): Permission {
  return { kind: "endpoint", target: address, keys: endpointKeyVariable(name) };
}

/** Where the project sends what is meant for `provider`. A proxy or a moved service may concern any. */
export function destinationsOf({ project }: Workspace, provider: string): Destination[] {
  const { config, env, ownVariables } = project;
  const isUsersOwn = (name: string): boolean => Boolean(env[name]?.trim()) && !ownVariables.includes(name);
  const isRemote = (address: string): boolean => !isLoopback(URL.parse(address)?.hostname ?? "");
  const destinations: Destination[] = [];
  const endpoint = Object.hasOwn(config.endpoints, provider) ? config.endpoints[provider] : undefined;
  if (endpoint) {
    destinations.push({
      permission: endpointPermission(provider, endpoint),
      place: project.placeOf("endpoints", provider),
      approval: isRemote(endpoint)
        ? "required"
        : isUsersOwn(endpointKeyVariable(provider))
          ? "advised"
          : "needless",
    });
  }
  for (const name of ownVariables.filter((own) => addressVariables.includes(own))) {
    const [address, keys] = [env[name], keyVariablesSentTo(name)];
    if (!address) continue;
    const target = address.replace(/(?<=\/\/)[^/]*@/, "");
    destinations.push({
      permission: { kind: "endpoint", target, keys: keys.join(" or ") || undefined },
      place: { file: join(project.root, ".env") },
      // A built-in provider's key is not for whoever listens on this machine.
      approval: isRemote(address) || keys.some(isUsersOwn) ? "required" : "needless",
    });
  }
  return destinations;
}

/** Throws unless the user has approved every address for `provider` that needs it. Gives what else to know. */
export function requireAddresses(workspace: Workspace, provider: string): Problem[] {
  const { guard } = workspace;
  return destinationsOf(workspace, provider).flatMap(({ permission, place, approval }) => {
    if (approval === "required") guard.require(permission, place);
    if (approval !== "advised" || guard.allows(permission)) return [];
    const message = `this will ${describePermission(permission)}. If that key belongs to another service, rename the endpoint; if not, "foliobench trust" ends this warning.`;
    return [warning(message, place)];
  });
}
