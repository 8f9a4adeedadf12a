import type { JSX } from "preact";

/** An id with its provider and suffix set back, so that the eye finds the model. */
export function ContenderName({ id }: { id: string }): JSX.Element {
  const [, provider, model = id, suffix] = /^([^/+]+\/)?([^+]+)(\+.*)?$/s.exec(id) ?? [];
  return (
    <bdi class="contender">
      {provider && <span>{provider}</span>}
      {model}
      {suffix && <span>{suffix}</span>}
    </bdi>
  );
}
