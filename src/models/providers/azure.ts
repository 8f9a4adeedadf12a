import type { Provider } from "../provider.ts";
import { azureSchema } from "../schema-dialects.ts";
import { completeForOpenAi, openai } from "./openai.ts";

/** A model's name is that of the user's deployment. */
export const azure: Provider = {
  ...openai,
  id: "azure",
  label: "Azure OpenAI",
  keyVariables: ["AZURE_OPENAI_API_KEY"],
  addressVariables: ["AZURE_OPENAI_ENDPOINT"],
  defaultUrl: undefined,
  suggested: [],
  // It lists what could be deployed, and not the deployments.
  listing: { ...openai.listing, isPartial: true },
  // The portal shows both the resource's address and a deployment's.
  basePath: (given) => `${given.replace(/\/openai(\/.*)?$/, "")}/openai/v1`,
  headers: (key) => ({ "api-key": key ?? "" }),
  maxImages: () => 50,
  imageLimits: (name, images) => ({ ...openai.imageLimits(name, images), maxEncodedBytes: 20e6 }),
  planSchema: (_, schema) => azureSchema(schema),
  complete: completeForOpenAi,
};
