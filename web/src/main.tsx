import { render } from 'preact';
import { startGame } from './game';
import { listenForFiles } from './library/listen';
import { App } from './shell/app';
import { DownloadError, showFault, watchForPanics } from './shell/fault';
import { keepOffline } from './shell/offline';
import { startRouter } from './shell/router';
import { startTheme } from './shell/theme';
import loadGame from './wasm/mines_web_game';

async function start(root: HTMLElement): Promise<void> {
  watchForPanics();
  startTheme();
  startRouter();
  if (typeof WebAssembly === 'undefined') {
    throw new Error('This browser has WebAssembly switched off, and the game is written in it.');
  }
  await loadGame().catch((cause: unknown) => {
    throw new DownloadError(cause);
  });
  await startGame();
  root.replaceChildren();
  render(<App />, root);
  listenForFiles();
  keepOffline();
}

start(document.getElementById('app') as HTMLElement).catch(showFault);
