import { InputError } from "../support/problems.ts";
import { didYouMean } from "../support/words.ts";
import { type Account, openAccount } from "./account.ts";
import { ChatModel } from "./chat-model.ts";
import { type Environment, PROXY_VARIABLES } from "./http.ts";
import type { Model } from "./model.ts";
import { ocrEngine, ocrKeysByAddress, ocrProviders } from "./ocr/engines.ts";
import type { Provider } from "./provider.ts";
import { anthropic } from "./providers/anthropic.ts";
import { azure } from "./providers/azure.ts";
import { chatCompletions } from "./providers/chat-completions.ts";
import { cohere } from "./providers/cohere.ts";
import { deepseek } from "./providers/deepseek.ts";
import { google } from "./providers/google.ts";
import { llamacpp, lmstudio, ollama, vllm } from "./providers/local.ts";
import { mistral } from "./providers/mistral.ts";
import { openai } from "./providers/openai.ts";
import { openrouter } from "./providers/openrouter.ts";
import { scicore, stanford } from "./providers/universities.ts";

export interface Access {
  /** The project's own OpenAI-compatible servers: name to base URL. */
  endpoints: Record<string, string>;
  /** The project's .env under the real environment. */
  env: Environment;
}

const PROVIDERS: Provider[] = [
  openai,
  azure,
  anthropic,
  google,
  mistral,
  cohere,
  openrouter,
  scicore,
  stanford,
  deepseek,
  ollama,
  vllm,
  llamacpp,
  lmstudio,
];
/** Names under which other tools keep the keys of the services above. */
const OTHER_KEY_NAMES = ["llama-cloud", "llama-parse", "aws", "claude", "google-generative-ai"];

const namesOf = ({ id, aliases = [] }: Provider): string[] => [id, ...aliases];
const BUILT_IN_NAMES = [...new Set([...PROVIDERS.flatMap(namesOf), ...ocrProviders])];

const KEYS_BY_ADDRESS = new Map<string, readonly string[]>([
  ...Object.entries(ocrKeysByAddress),
  ...PROVIDERS.flatMap((one) => one.addressVariables.map((name) => [name, one.keyVariables] as const)),
]);

/** Variables that decide where scans and keys go. */
export const addressVariables: readonly string[] = [...KEYS_BY_ADDRESS.keys(), ...PROXY_VARIABLES];

/** The variables whose values go to the address in `addressVariable`. None are named for a proxy. */
export function keyVariablesSentTo(addressVariable: string): readonly string[] {
  return KEYS_BY_ADDRESS.get(addressVariable) ?? [];
}

/** The one variable whose value an endpoint of this name is sent. */
export function endpointKeyVariable(name: string): string {
  return `${name.toUpperCase().replace(/[^A-Z0-9]/g, "_")}_API_KEY`;
}

/** Whether an endpoint of this name would pass for a built-in service, or be sent its key. */
export function reservedEndpointName(name: string): boolean {
  return [
    ...[...BUILT_IN_NAMES, ...OTHER_KEY_NAMES].map(endpointKeyVariable),
    ...PROVIDERS.flatMap(({ keyVariables }) => keyVariables),
    ...Object.values(ocrKeysByAddress).flat(),
  ].includes(endpointKeyVariable(name));
}

export function builtInProvider(name: string): Provider | undefined {
  return PROVIDERS.find((provider) => namesOf(provider).includes(name));
}

function refuseReserved(name: string, endpoints: Access["endpoints"]): void {
  if (Object.hasOwn(endpoints, name) && reservedEndpointName(name))
    throw new InputError(
      `The endpoint name "${name}" belongs to a built-in service. Choose another, such as "lab".`,
    );
}

export function accountFor(name: string, { endpoints, env }: Access): Account {
  refuseReserved(name, endpoints);
  const builtIn = builtInProvider(name);
  if (builtIn) return openAccount(builtIn, env);
  if (!Object.hasOwn(endpoints, name)) {
    const known = [...BUILT_IN_NAMES, ...Object.keys(endpoints)];
    const remedy = `Use one of ${known.join(", ")}, or add it under "endpoints" in foliobench.yaml.`;
    throw new InputError(`There is no provider "${name}".${didYouMean(name, known)} ${remedy}`);
  }
  const keys = { keyVariables: [endpointKeyVariable(name)], keyIsOptional: true };
  return openAccount(
    { ...chatCompletions, ...keys, id: name, label: name, addressVariables: [] },
    env,
    endpoints[name],
  );
}

/** The model that `provider/name` stands for. It needs no key, and loads and opens nothing. */
export function resolveModel(id: string, access: Access): Model {
  const [provider = "", ...rest] = id.split("/");
  const name = rest.join("/");
  refuseReserved(provider, access.endpoints);
  const engine = ocrEngine(id, access);
  if (engine) return engine;
  if (provider === "" || name.trim() === "")
    throw new InputError(`"${id}" is not a model. Write provider/name, such as openai/gpt-5-mini.`);
  return new ChatModel(id, name, accountFor(provider, access), access.env);
}

/** The hosted providers whose key is set, each with the ids of a few vision models. */
export function providersWithKeys({
  env,
}: Access): { provider: string; label: string; suggested: string[] }[] {
  return PROVIDERS.filter(({ keyVariables }) => keyVariables.some((name) => env[name]?.trim())).map(
    ({ id, label, suggested }) => ({
      provider: id,
      label,
      suggested: suggested.map((name) => `${id}/${name}`),
    }),
  );
}
