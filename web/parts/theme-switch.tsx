import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

const KEY = "foliobench-theme";
const SYSTEM = matchMedia("(prefers-color-scheme: dark)");

/** A browser may forbid storage; the choice then lasts as long as the page. */
function remembered(theme?: string): string | null {
  try {
    if (theme) localStorage.setItem(KEY, theme);
    return localStorage.getItem(KEY);
  } catch {
    return null;
  }
}

export function ThemeSwitch(): JSX.Element {
  const preferred = (): string => remembered() ?? (SYSTEM.matches ? "dark" : "light");
  const [theme, setTheme] = useState(preferred);
  useLayoutEffect(() => {
    SYSTEM.onchange = () => setTheme(preferred());
  }, []);
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
  }, [theme]);
  const other = theme === "dark" ? "light" : "dark";
  const change = (): void => {
    remembered(other);
    setTheme(other);
  };
  return (
    <button type="button" class="quiet" aria-label={`Switch to the ${other} theme`} onClick={change}>
      {other === "dark" ? "Dark" : "Light"}
    </button>
  );
}
