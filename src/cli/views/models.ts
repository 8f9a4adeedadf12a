import type { AvailableModel, ProviderModels } from "../../operations/models.ts";
import { count, dollars, listed } from "../../support/words.ts";
import { table } from "./format.ts";

function priceText({ price }: AvailableModel): string {
  if (!price) return "unknown";
  return price.page === undefined
    ? `${dollars(price.input ?? 0)} / ${dollars(price.output ?? 0)}`
    : `${dollars(price.page)} a page`;
}

export function modelLines(providers: ProviderModels[], { all }: { all?: boolean }): string[] {
  const always = "Without a key: tesseract/eng, tesseract/deu, tesseract/frk, pdf/text.";
  if (providers.length === 0) return ["No key is set. Put one in .env, such as OPENAI_API_KEY=...", always];
  const lines = providers.flatMap(({ provider, models, gone, error }) => {
    if (error) return [`${provider}: ${error}`, ""];
    const shown = models.filter(({ vision, configured }) => all || configured || vision !== false);
    const rows = shown.map((model) => [
      model.id,
      model.vision === null ? "unknown" : model.vision ? "yes" : "no",
      priceText(model),
      [model.configured && "in this project", model.new && "new", model.retires && `retires ${model.retires}`]
        .filter(Boolean)
        .join(", "),
    ]);
    const hidden = models.length - shown.length;
    return [
      ...table([[provider, "Images", "Per million tokens in / out"], ...rows], "llrl"),
      ...(hidden > 0 ? [`And ${count(hidden, "model")} without images (--all).`] : []),
      ...(gone.length > 0 ? [`Gone, but named in foliobench.yaml: ${listed(gone, 30)}.`] : []),
      "",
    ];
  });
  return [...lines, always];
}
