import type { Provider } from "../provider.ts";
import { chatCompletions } from "./chat-completions.ts";

export const deepseek: Provider = {
  ...chatCompletions,
  id: "deepseek",
  label: "DeepSeek",
  keyVariables: ["DEEPSEEK_API_KEY"],
  addressVariables: ["DEEPSEEK_BASE_URL"],
  defaultUrl: "https://api.deepseek.com/v1",
  billing: "listed",
  // It has a JSON mode, but takes no schema.
  planSchema: (_, schema) => ({ mode: "prompt", schema }),
  complete(body, call) {
    chatCompletions.complete(body, call);
    if (call.schema) body.response_format = { type: "json_object" };
  },
};
