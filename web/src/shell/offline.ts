// The service worker keeps one whole version of the app. A newer one waits, fully downloaded, until
// every tab has closed, or until the only tab changes screen with no game under way. So no tab ever
// runs on files of two versions.

const OPEN_TAB = 'proteus-mines-tab';
/** The rest of the app is fetched only once the first board has had the connection to itself. */
const HEAD_START_MS = 2000;

let isGameUnderWay = false;
/** The newer version has taken over, but the player had gone on by then. */
let isOutdated = false;

/** An update is never applied while this is true. */
export function setGameUnderWay(underWay: boolean): void {
  isGameUnderWay = underWay;
}

export function keepOffline(): void {
  // Each tab holds this lock for its life, which lets the tabs be counted.
  navigator.locks?.request(OPEN_TAB, { mode: 'shared' }, () => new Promise(() => {})).catch(ignore);
  setTimeout(() => register().catch(ignore), HEAD_START_MS);
}

/** Without workers or locks the app still runs, from the network. */
function ignore(): void {}

async function register(): Promise<void> {
  const registration = await navigator.serviceWorker.register('./sw.js');
  if (!registration) return;
  addEventListener('hashchange', () => applyUpdate(registration).catch(ignore));
  // An installed app may stay open for weeks.
  document.addEventListener('visibilitychange', () => {
    if (!document.hidden) registration.update().catch(ignore);
  });
}

async function applyUpdate({ waiting }: ServiceWorkerRegistration): Promise<void> {
  if (isOutdated) return reloadBetweenGames();
  if (!waiting) return;
  const { held = [] } = await navigator.locks.query();
  if (isGameUnderWay || held.filter(({ name }) => name === OPEN_TAB).length > 1) return;
  // No game may start in the moment before the reload.
  document.body.inert = true;
  waiting.addEventListener('statechange', () => {
    isOutdated = true;
    // Once the page takes input again, a reload could cut into a puzzle.
    if (document.body.inert) reloadBetweenGames();
  });
  waiting.postMessage({ type: 'SKIP_WAITING' });
  // The old worker may take long to let go, and a reload before then would fetch the old version.
  setTimeout(() => document.body.removeAttribute('inert'), 3000);
}

function reloadBetweenGames(): void {
  if (!isGameUnderWay) location.reload();
}
