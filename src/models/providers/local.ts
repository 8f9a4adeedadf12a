import { onlyTakes, type Provider } from "../provider.ts";
import { chatCompletions } from "./chat-completions.ts";

function preset(id: string, label: string, port: number): Provider {
  return {
    ...chatCompletions,
    id,
    label,
    keyVariables: [`${id.toUpperCase()}_API_KEY`],
    keyIsOptional: true,
    addressVariables: [`${id.toUpperCase()}_BASE_URL`],
    defaultUrl: `http://localhost:${port}/v1`,
    billing: "free",
    obstacles: (_, { detail }) => onlyTakes("detail", detail, []),
    planSchema: (_, schema) => ({ mode: "strict", schema, alsoInPrompt: true }),
  };
}

export const ollama = preset("ollama", "Ollama", 11434);
export const vllm = preset("vllm", "vLLM", 8000);
export const llamacpp = preset("llamacpp", "llama.cpp", 9931);
export const lmstudio = preset("lmstudio", "LM Studio", 1234);
