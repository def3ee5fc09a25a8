// The colours are in style/tokens.css, under the root's `data-theme`.

export const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
  { value: 'colour-safe', label: 'Colour-safe' },
] as const;

export type Theme = (typeof THEMES)[number]['value'];

// localStorage can be read before the first paint, which IndexedDB cannot.
const KEY = 'proteus-mines-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
let chosen: Theme = 'system';

export function startTheme(): void {
  restore();
  systemIsDark.addEventListener('change', apply);
  addEventListener('storage', restore);
}

export function chosenTheme(): Theme {
  return chosen;
}

export function chooseTheme(theme: Theme): void {
  chosen = theme;
  apply();
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // Storage is refused, so the choice lasts for this visit.
  }
}

function restore(): void {
  try {
    const stored = localStorage.getItem(KEY);
    chosen = THEMES.find(({ value }) => value === stored)?.value ?? 'system';
  } catch {
    // Storage is refused, so there is no earlier choice.
  }
  apply();
}

function apply(): void {
  const root = document.documentElement;
  const system = systemIsDark.matches ? 'dark' : 'light';
  root.dataset.theme = chosen === 'system' ? system : chosen;
  const background = getComputedStyle(root).getPropertyValue('--background');
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', background);
}
