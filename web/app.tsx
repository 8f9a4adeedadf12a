import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { SiteProps } from "./data/context.ts";
import { day } from "./data/format.ts";
import { linkTo, useRoute } from "./data/route.ts";
import { isLive } from "./data/source.ts";
import type { SitePage } from "./data/types.ts";
import { usePage } from "./data/use-page.ts";
import { DraftedQuestions } from "./editing/drafted-questions.tsx";
import { BoardFrame } from "./pages/board-frame.tsx";
import { Overview } from "./pages/overview.tsx";
import { LiveProgress } from "./parts/live-progress.tsx";
import { Notice, Wait } from "./parts/notice.tsx";
import { ThemeSwitch } from "./parts/theme-switch.tsx";

export function App(): JSX.Element {
  const route = useRoute();
  const site = usePage<"site">(["site"]);
  const main = useRef<HTMLElement>(null);
  const project = site.data?.project ?? "";
  useEffect(() => {
    document.title = [route.item, route.board, project, "foliobench"].filter(Boolean).join(" · ");
  }, [route.item, route.board, project]);
  useEffect(() => {
    if (route.page || route.board) main.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [route.page, route.board]);
  return (
    <div class={route.page === "item" ? "sheet wide" : "sheet"}>
      <header class="masthead">
        <a class="wordmark" href={linkTo("")}>
          foliobench
        </a>
        <nav aria-label="Benchmarks">
          <a href={linkTo("")} aria-current={route.page === "" ? "page" : undefined}>
            Overview
          </a>
          {site.data && site.data.boards.length > 0 && <BoardMenu site={site.data} route={route} />}
          {site.data?.hasDrafts && (
            <a href={linkTo("drafted")} aria-current={route.page === "drafted" ? "page" : undefined}>
              Questions
            </a>
          )}
        </nav>
        <ThemeSwitch />
      </header>
      <main ref={main} tabIndex={-1}>
        {isLive && <LiveProgress />}
        <Wait for={site}>{(data) => <Page site={data} route={route} />}</Wait>
      </main>
      {site.data && <Colophon site={site.data} />}
    </div>
  );
}

function BoardMenu({ site, route }: SiteProps): JSX.Element {
  return (
    <details class="menu" key={`${route.page} ${route.board}`}>
      <summary>Benchmarks</summary>
      <ul>
        {site.boards.map(({ name, title }) => (
          <li key={name}>
            <a href={linkTo("ranking", { board: name })} dir="auto">
              {title}
            </a>
          </li>
        ))}
      </ul>
    </details>
  );
}

function Page({ site, route }: SiteProps): JSX.Element {
  if (route.page === "") return <Overview site={site} route={route} />;
  if (route.page === "drafted" && site.hasDrafts) return <DraftedQuestions site={site} route={route} />;
  const board = site.boards.find(({ name }) => name === route.board);
  if (board) return <BoardFrame key={board.name} site={site} route={route} board={board} />;
  return (
    <Notice title="There is no such benchmark">
      It may have been renamed, or its files may be at fault. The <a href={linkTo("")}>overview</a> says
      which.
    </Notice>
  );
}

function Colophon({ site: { written, project } }: { site: SitePage }): JSX.Element {
  const contents = written?.hasScans ? "This report contains scans." : "This report contains no scans.";
  return (
    <footer>
      <bdi>{project}</bdi> ·{" "}
      {written ? `Written on ${day(written.at)}. ${contents}` : "Served from this computer only."}
    </footer>
  );
}
