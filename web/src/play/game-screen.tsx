import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { act, game, pauseOtherTabs, useGame } from '../game';
import { GameBoard } from '../game/board';
import { Actions, menuItems, type Run, Tools, useButtonKeys } from '../game/buttons';
import { MineCounter } from '../game/counter';
import { Figures } from '../game/figures';
import { SharedLink } from '../game/share';
import { Words } from '../game/words';
import { useKeys } from '../shell/keys';
import { go, type PageProps, replace } from '../shell/router';
import { StorageNotice } from '../storage';
import { Menu } from '../ui/menu';
import { Notice } from '../ui/notice';
import { BoardScreen } from '../ui/page';
import { Command, type PlayScreen, Topic } from '../wasm/mines_web_game';
import { Clock, useClockWhileSeen } from './clock';
import { openLink } from './link';

const COSTS = { [Command.Analyse]: 'Counts as help' };

export function GameScreen({ route }: PageProps): VNode {
  const [badLink, setBadLink] = useState<string>();
  const [shared, setShared] = useState<string>();
  useState(() => game.enterPlay(performance.now()));
  const play = useGame(() => ({ ...game.playScreen(), isNewcomer: game.isNewcomer() }));
  const { screen } = play;
  useClockWhileSeen();
  useLayoutEffect(() => {
    setShared(undefined);
    if (String(route.query) === '') setBadLink(undefined);
    else void act(() => setBadLink(openLink(game, route.query)));
  }, [route]);

  /** The address must not name a board that is no longer the one in play. */
  function leaveBoard(): void {
    if (String(route.query) !== '') replace('#/play');
    setBadLink(undefined);
    setShared(undefined);
  }

  async function share(timeStamp: number): Promise<void> {
    let query: string | undefined;
    await act(() => {
      query = game.shareGame(timeStamp);
    });
    setShared(query);
  }

  const run: Run = (command, timeStamp) => {
    if (command === Command.Review) return go('#/play/review');
    if (command === Command.FindMistake) return go('#/play/review?mistake');
    if (command === Command.Analyse) return go(game.analyseGame() ?? '#/analyse');
    if (command === Command.DailyResult) return go(play.daily ?? '#/train/daily');
    if (command === Command.Pause && play.is_running) pauseOtherTabs();
    if (command === Command.Share) return void share(timeStamp);
    if (command === Command.NewGame || command === Command.BackToGame) leaveBoard();
    void act(() => game.playCommand(command, timeStamp));
  };
  useButtonKeys({ screen, run });
  useKeys({ f2: (event) => run(Command.NewGame, event.timeStamp) });

  const items = menuItems({ screen, run }, play.is_running ? COSTS : undefined);
  const tools = (
    <>
      <SizeMenu size={play.size} onChosen={leaveBoard} />
      <span class="spacer" />
      <span class="counters">
        <MineCounter screen={screen} left={play.mines_left} />
        <Clock isRunning={play.is_running} />
      </span>
      <span class="tool-slot">
        <Tools screen={screen} run={run} />
      </span>
      <span class="tool-slot">{items.length > 0 && <Menu items={items} />}</span>
    </>
  );
  const board = (
    <GameBoard
      picture={screen.picture}
      onCell={(touch, x, y, timeStamp) => act(() => game.playCell(touch, x, y, timeStamp))}
      onPoint={(...point) => game.playPoint(...point)}
    />
  );
  return (
    <BoardScreen
      title="Play"
      size={screen.picture}
      tools={tools}
      board={board}
      actions={<Actions screen={screen} run={run} />}
    >
      {play.counters.length > 0 && <Figures figures={play.counters} />}
      <StorageNotice />
      {badLink && (
        <Notice kind="problem" onDismiss={leaveBoard}>
          {badLink}
        </Notice>
      )}
      {shared && <SharedLink query={shared} onDismiss={() => setShared(undefined)} />}
      <Words screen={screen} />
      {play.dealt_percent !== undefined && (
        <progress class="dealing" aria-label="Search" max={100} value={play.dealt_percent} />
      )}
      {play.isNewcomer && screen.mood === 'quiet' && (
        <Notice onDismiss={() => act(() => game.welcome())}>
          New here? <a href="#/train/first-steps">Learn to play in a minute.</a>
        </Notice>
      )}
      <Facts play={play} />
    </BoardScreen>
  );
}

function SizeMenu({ size, onChosen }: { size: string; onChosen: () => void }): VNode {
  const [rungs] = useState(() => game.ladder().rungs);
  const sizes = rungs.map(({ size, name, detail }) => ({
    label: name,
    detail,
    onSelect(): void {
      onChosen();
      void act(() => game.openSize(size));
    },
  }));
  const { choices, chosen } = useGame(() => game.row(Topic.Grade));
  const onSelect = (): void => go('#/play/new');
  const more = [
    { label: 'Grade', detail: choices[chosen], onSelect },
    { label: 'Custom or numbered', onSelect },
  ];
  return <Menu label="New game" text={size} items={[...sizes, ...more]} />;
}

/** A finished game's figures, or else what the board is. A tap explains their terms. */
function Facts({ play }: { play: PlayScreen }): VNode | null {
  if (play.figures.length === 0) {
    if (play.screen.mood !== 'quiet') return null;
    return (
      <details class="aside">
        <summary>{play.about}</summary>
        {play.deal_meaning}
      </details>
    );
  }
  return (
    <>
      <Figures figures={play.figures} />
      <p class="aside">{play.figures_meaning}</p>
    </>
  );
}
