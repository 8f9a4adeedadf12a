import { useLayoutEffect, useState } from "preact/hooks";

const SETTINGS = [
  ...["board", "scoring", "tag", "provider", "group", "item", "contender", "field"],
  ...["show", "order", "search", "first", "second", "queue", "chart", "leaf"],
] as const;

/** All that is on screen stands in the address, so that any state can be linked to. Unset is "". */
export type Route = { page: string } & Record<(typeof SETTINGS)[number], string>;

let latest: { hash: string; route: Route } | undefined;

/** Every link asks for it, so it is read once. */
function currentRoute(): Route {
  const { hash } = location;
  if (latest?.hash !== hash) latest = { hash, route: routeIn(hash) };
  return latest.route;
}

function routeIn(hash: string): Route {
  const [, page = "", query] = /^#\/([^?]*)\??(.*)$/s.exec(hash) ?? [];
  const given = new URLSearchParams(query);
  return { page, ...Object.fromEntries(SETTINGS.map((name) => [name, given.get(name) ?? ""])) } as Route;
}

function addressOf(route: Partial<Route>): string {
  const set = SETTINGS.flatMap((name) => (route[name] ? [[name, route[name]]] : []));
  return `#/${route.page ?? ""}${set.length > 0 ? `?${new URLSearchParams(set)}` : ""}`;
}

/** The address of this page with other settings. */
export function changed(settings: Partial<Route>): string {
  return addressOf({ ...currentRoute(), ...settings });
}

/** The address of another page. Scoring and provider carry over, and within a board so does its group. */
export function linkTo(page: string, settings: Partial<Route> = {}): string {
  const { board, scoring, provider, group } = currentRoute();
  const staysOnBoard = page !== "" && (settings.board ?? board) === board;
  return addressOf({ page, scoring, provider, ...(staysOnBoard && { board, group }), ...settings });
}

/** Changes settings without adding to the browser's history. */
export function set(settings: Partial<Route>): void {
  location.replace(changed(settings));
}

export function useRoute(): Route {
  const [route, setRoute] = useState(currentRoute);
  useLayoutEffect(() => {
    const follow = (): void => setRoute(currentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}
