import { InputError } from "../support/problems.ts";
import type { Service } from "./failures.ts";
import type { Environment } from "./http.ts";
import type { Provider } from "./provider.ts";

/** A provider as this user reaches it. */
export interface Account {
  provider: Provider;
  /** Absent for a provider without a default, until the user gives one. */
  baseUrl: string | undefined;
  key: string | undefined;
  service: Service;
  /** What is missing before anything can be sent. */
  obstacles: string[];
}

function firstSet(names: string[], env: Environment): { name?: string; value?: string } {
  const name = names.find((candidate) => env[candidate]?.trim());
  return name === undefined ? {} : { name, value: env[name]?.trim() };
}

/** The address is stored with every answer, so it may hold no password, and is not repeated in errors. */
function baseUrlFrom(given: string, provider: Provider, source: string): string {
  const url = URL.parse(given);
  if (url === null || !/^https?:$/.test(url.protocol))
    throw new InputError(`${source} is not a web address. Write it like http://127.0.0.1:8000/v1.`);
  url.searchParams.delete("api-version");
  if (url.username || url.password || url.search) {
    const remedy = `Give the plain address, and put any key in ${provider.keyVariables[0]}.`;
    throw new InputError(`${source} holds a user name, a password or a query. ${remedy}`);
  }
  const path = url.pathname
    .split("/")
    .filter(Boolean)
    .map((step) => `/${step}`)
    .join("");
  return url.origin + provider.basePath(path.replace(/\/chat\/completions$/, ""));
}

export function openAccount(provider: Provider, env: Environment, endpoint?: string): Account {
  const moved = firstSet(provider.addressVariables, env);
  const address = endpoint ?? moved.value ?? provider.defaultUrl;
  const baseUrl = address && baseUrlFrom(address, provider, moved.name ?? `The endpoint "${provider.id}"`);
  const { name: keyVariable = provider.keyVariables[0], value: key } = firstSet(provider.keyVariables, env);

  const obstacles: string[] = [];
  if (!baseUrl)
    obstacles.push(`${provider.label} needs an address. Set ${provider.addressVariables[0]} in .env.`);
  if (key === undefined && !provider.keyIsOptional)
    obstacles.push(`${provider.label} needs a key. Set ${keyVariable} in .env.`);
  if (key !== undefined && /[^ -~]/.test(key))
    obstacles.push(`${keyVariable} holds a line break or a character that no key has. Paste it again.`);
  const service = { label: provider.label, secrets: key === undefined ? [] : [key], keyVariable };
  return { provider, baseUrl, key, service, obstacles };
}
