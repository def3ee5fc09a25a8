// The colours are in style/tokens.css, under the root's `data-theme`. The choice is the game's.

/** In the order of the settings' row. */
const THEMES = ['system', 'light', 'dark', 'colour-safe'];
/** A copy of the choice, since localStorage can be read before the first paint. */
const KEY = 'proteus-mines-theme';
const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
let chosen = 'system';

export function startTheme(): void {
  try {
    chosen = THEMES.find((theme) => theme === localStorage.getItem(KEY)) ?? chosen;
  } catch {
    // Storage is refused, so there is no copy.
  }
  apply();
  systemIsDark.addEventListener('change', apply);
}

export function showTheme(place: number): void {
  const theme = THEMES[place] ?? chosen;
  if (theme === chosen) return;
  chosen = theme;
  apply();
  try {
    localStorage.setItem(KEY, theme);
  } catch {
    // Storage is refused, so the next visit starts in the system's colours.
  }
}

function apply(): void {
  const root = document.documentElement;
  const system = systemIsDark.matches ? 'dark' : 'light';
  root.dataset.theme = chosen === 'system' ? system : chosen;
  const background = getComputedStyle(root).getPropertyValue('--background');
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', background);
}
