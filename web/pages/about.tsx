import type { JSX } from "preact";
import type { BoardProps } from "../data/context.ts";
import { Notice } from "../parts/notice.tsx";

export function About({ board }: BoardProps): JSX.Element {
  const roles = Object.entries(board.contributors ?? {});
  const facts = [
    ...roles.map(([role, names]) => [role.replaceAll("_", " "), names.join(", ")]),
    ["Source", board.source],
    ["Licence", board.licence],
    ["Tags", board.tags.join(", ")],
  ].filter(([, text]) => text);
  if (!board.description && facts.length === 0) {
    return (
      <Notice title="No description yet">
        Add <code>description</code>, <code>contributors</code>, <code>source</code> and <code>licence</code>{" "}
        to benchmark.yaml.
      </Notice>
    );
  }
  return (
    <div class="about">
      <p dir="auto">{board.description}</p>
      <dl>
        {facts.map(([name, text]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd dir="auto">{text}</dd>
          </div>
        ))}
      </dl>
    </div>
  );
}
