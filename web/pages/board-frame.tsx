import type { JSX } from "preact";
import { count } from "../../src/support/words.ts";
import type { BoardProps } from "../data/context.ts";
import { linkTo } from "../data/route.ts";
import { Review } from "../editing/review.tsx";
import { Item } from "../item/item.tsx";
import { About } from "./about.tsx";
import { Compare } from "./compare.tsx";
import { Errors } from "./errors.tsx";
import { Fields } from "./fields.tsx";
import { Items } from "./items.tsx";
import { Ranking } from "./ranking.tsx";

const EVERYWHERE = ["view", "report", "summary"];
const WITH_ITEMS = ["view", "report"];

const TABS = [
  { page: "ranking", label: "Ranking", Content: Ranking, modes: EVERYWHERE },
  { page: "fields", label: "Fields", Content: Fields, modes: WITH_ITEMS },
  { page: "items", label: "Items", Content: Items, modes: WITH_ITEMS },
  { page: "errors", label: "Errors", Content: Errors, modes: WITH_ITEMS },
  { page: "compare", label: "Compare", Content: Compare, modes: WITH_ITEMS },
  { page: "review", label: "Review", Content: Review, modes: ["view"] },
  { page: "about", label: "About", Content: About, modes: EVERYWHERE },
];

export function BoardFrame(props: BoardProps): JSX.Element {
  const { site, route, board } = props;
  if (route.page === "item") return <Item {...props} />;
  const tabs = TABS.filter(({ modes }) => modes.includes(site.mode));
  const Content = tabs.find(({ page }) => page === route.page)?.Content ?? Ranking;
  return (
    <>
      <header class="title">
        <h1 dir="auto">{board.title}</h1>
        <p>
          {count(board.items, "labelled item")}
          {board.unlabelled > 0 && ` and ${board.unlabelled.toLocaleString("en")} unlabelled`} ·{" "}
          {count(board.contenders, "contender")}
        </p>
      </header>
      <nav class="tabs" aria-label="Pages of this benchmark">
        {tabs.map(({ page, label }) => (
          <a key={page} href={linkTo(page)} aria-current={page === route.page ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <Content {...props} />
    </>
  );
}
