// The board and the shared components with no game behind them. It is not shipped.

import { render } from 'preact';
import { Board } from '../../src/board/board';
import { Bar } from '../../src/shell/app';
import { watchForPanics } from '../../src/shell/fault';
import { playTones } from '../../src/shell/sound';
import { startTheme } from '../../src/shell/theme';
import { Announcer, announce } from '../../src/ui/announce';
import { Button, IconButton } from '../../src/ui/button';
import { Icon } from '../../src/ui/icon';
import { Menu } from '../../src/ui/menu';
import { Notice } from '../../src/ui/notice';
import { BoardScreen } from '../../src/ui/page';
import loadGame, { Face, panicWith, Role } from '../../src/wasm/mines_web_game';

const FACES = {
  '.': Face.Covered,
  _: Face.Hidden,
  S: Face.Start,
  F: Face.Flag,
  X: Face.WrongFlag,
  '*': Face.Mine,
  '!': Face.Exploded,
};
const ROLES = { c: Role.Clue, u: Role.Support, s: Role.Safe, m: Role.Mine, g: Role.Guess };

/** `rows`, `roles` and `groups` have a character for each cell. `odds` seeds made-up odds. */
function pictureOf({ rows, roles = [], groups = [], odds, ...rest }) {
  const bytes = rows.flatMap((row, y) =>
    [...row].flatMap((sign, x) => {
      const percent = sign === '.' && odds ? (x * 37 + y * 11 + odds) % 100 : 255;
      const [face, value] = sign in FACES ? [FACES[sign], percent] : [Face.Open, Number(sign)];
      return [face, value, ROLES[roles[y]?.[x]] ?? Role.None, Number(groups[y]?.[x]) || 0];
    }),
  );
  const size = { width: rows[0].length, height: rows.length };
  const cells = Uint8Array.from(bytes);
  return {
    ...size,
    state: 'playing',
    cells,
    labels: [],
    rings: [],
    reveal: [],
    close_up: [],
    ...rest,
  };
}

/** Makes the picture now and shows it later, so that a benchmark times only the showing. */
function prepare(scene) {
  const picture = pictureOf(scene);
  return () => show(scene, picture);
}

function show(scene, picture = pictureOf(scene)) {
  const nameOf = (index) => {
    const [x, y] = [index % picture.width, Math.floor(index / picture.width)];
    return `${x} ${y}, ${scene.rows[y][x]}`;
  };
  const item = (label, icon) => ({ label, icon, onSelect: () => announce(label) });
  const tools = (
    <>
      <Icon name="mine" /> 10
      <span class="spacer" />
      <IconButton icon="flag" label="Flag" aria-pressed />
      <IconButton icon="hint" label="Hint" onClick={() => playTones([{ hz: 440, ms: 50 }])} />
      <Menu items={[item('Retry', 'again'), item('Take back', 'undo'), item('Share', 'share')]} />
    </>
  );
  const actions = (
    <>
      <Button kind="primary">New game</Button>
      <Button>Review</Button>
    </>
  );
  const board = <Board picture={picture} nameOf={nameOf} onMove={(move) => moves.push(move)} />;
  render(
    <div class="shell">
      <Bar route={{ place: 'play' }} />
      <main>
        <BoardScreen title="Board" size={picture} tools={tools} board={board} actions={actions}>
          {scene.text ? <p>{scene.text}</p> : <Notice>Tap a cell to dig it.</Notice>}
        </BoardScreen>
      </main>
      <Announcer />
    </div>,
    document.getElementById('app'),
  );
}

const moves = [];
watchForPanics();
startTheme();
await loadGame();
Object.assign(window, { harness: { show, prepare, moves, panicWith } });
