import type { ComponentChildren, JSX } from "preact";
import { useSize } from "../parts/use-size.ts";
import { download, type Table } from "./download.ts";

const SAVED_WIDTH = 760;

interface FigureProps {
  title: string;
  /** What the figure is about, for the names of its files. */
  subject: string;
  note?: ComponentChildren;
  chart(width: number): JSX.Element;
  table(): Table;
  /** Shown in place of the chart, which is then only for saving. */
  children?: ComponentChildren;
}

/** A chart with its caption, and the buttons that save it and its data. */
export function Figure({ title, subject, note, chart, table, children }: FigureProps): JSX.Element {
  const [element, { width }] = useSize();
  const name = `${subject} ${title}`.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-");
  return (
    <section class="figure">
      <header>
        <h2>{title}</h2>
        <div class="downloads">
          {["SVG", "PNG", "CSV"].map((format) => (
            <button
              key={format}
              type="button"
              class="quiet"
              aria-label={`Save ${title} as ${format}`}
              onClick={() => download(format.toLowerCase(), name, chart(SAVED_WIDTH), table())}
            >
              {format}
            </button>
          ))}
        </div>
      </header>
      <div ref={element}>{children ?? chart(width)}</div>
      {note && <p class="note">{note}</p>}
    </section>
  );
}

interface CanvasProps {
  width: number;
  height: number;
  label: string;
  children: ComponentChildren;
}

export function Canvas({ width, height, label, children }: CanvasProps): JSX.Element {
  return (
    <svg
      class="chart"
      width={width}
      height={height}
      viewBox={`0 0 ${width} ${height}`}
      role="img"
      aria-label={label}
    >
      {children}
    </svg>
  );
}

/** About how wide a label is, in the charts' type. */
export function widthOf(texts: string[]): number {
  return texts.reduce((most, text) => Math.max(most, text.length), 0) * 6.6 + 12;
}
