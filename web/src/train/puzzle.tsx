// Any position as a puzzle: a rated one, a card, or a link's.

import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { GameBoard } from '../game/board';
import { Actions, type Run, useButtonKeys } from '../game/buttons';
import { MineCounter } from '../game/counter';
import { SharedLink } from '../game/share';
import { Words } from '../game/words';
import { go } from '../shell/router';
import { StorageNotice } from '../storage';
import { Menu, type MenuItem } from '../ui/menu';
import { Notice } from '../ui/notice';
import { BackButton, BoardScreen } from '../ui/page';
import { Command } from '../wasm/mines_web_game';
import { type Setting, useSolving } from './solving';
import type { Stopwatch } from './stopwatch';

/** A puzzle up to `LARGEST_SMALL` has this stage, so no button moves from one to the next. */
const STAGE = { width: 9, height: 9 };
const LARGEST_SMALL = 13;
/** Against the clock, an answer shows for this long. */
const GLANCE_MS = { right: 450, wrong: 1100 };

let usesKeys = false;
addEventListener('keydown', () => (usesKeys = true), { capture: true });
addEventListener('pointerdown', () => (usesKeys = false), { capture: true });

interface Props extends Setting {
  name: string;
  parent: string;
  /** How the round stands. */
  standing?: ComponentChildren;
  clock?: (watch: Stopwatch) => VNode;
  /** Whether a puzzle that is solved at the first try gives way to the next by itself. */
  hurries?: boolean;
  menu?: (MenuItem | false)[];
  nextLabel: string;
  onNext: () => void;
  /** Notices, above the words. */
  children?: ComponentChildren;
}

export function Puzzle(props: Props): VNode {
  const { name, parent, standing, clock, hurries, isAStorm, menu = [], onNext } = props;
  const { view, watch, take } = useSolving(props);
  const { first_try: first, query } = view;
  const [isShared, setShared] = useState(false);
  const movesOn = first !== undefined && (isAStorm || (hurries && first.right));
  const buttons = (movesOn ? [] : view.screen.buttons).map((button) =>
    button.command === Command.NextPuzzle ? { ...button, label: props.nextLabel } : button,
  );
  const screen = { ...view.screen, buttons };
  const run: Run = (command, timeStamp) =>
    command === Command.NextPuzzle ? onNext() : take({ command }, timeStamp);
  useButtonKeys({ screen, run });
  useEffect(() => {
    if (!movesOn) return undefined;
    const timer = setTimeout(onNext, first?.right ? GLANCE_MS.right : GLANCE_MS.wrong);
    return () => clearTimeout(timer);
  }, [movesOn]);
  // The last puzzle has taken the focus away with it.
  useLayoutEffect(() => {
    if (usesKeys) document.querySelector<HTMLElement>('[role=gridcell][tabindex="0"]')?.focus();
  }, []);

  // Before the first try, either would be a hint that is not counted.
  const isOpen = first !== undefined && !movesOn;
  const items: (MenuItem | false)[] = [
    isOpen && { label: 'Share this puzzle', icon: 'share', onSelect: () => setShared(true) },
    isOpen && { label: 'Analyse', icon: 'odds', onSelect: () => go(`#/analyse?${query}`) },
    ...menu,
  ];
  const tools = (
    <>
      <BackButton parent={parent} />
      {standing ?? name}
      <span class="spacer" />
      <span class="counters">
        {clock?.(watch)}
        <MineCounter screen={screen} left={view.mines_left} />
      </span>
      <span class="tool-slot">{items.some(Boolean) && <Menu items={items} />}</span>
    </>
  );
  const { picture } = screen;
  return (
    <BoardScreen
      title={name}
      size={Math.max(picture.width, picture.height) > LARGEST_SMALL ? picture : STAGE}
      tools={tools}
      board={
        <GameBoard picture={picture} onCell={(touch, x, y, at) => take({ touch, x, y }, at)} />
      }
      actions={<Actions screen={screen} run={run} />}
    >
      <StorageNotice />
      {props.children}
      {isShared && (
        <SharedLink hash={`#/train/puzzle?${query}`} onDismiss={() => setShared(false)} />
      )}
      {view.notice && <Notice>{view.notice}</Notice>}
      <Words screen={screen} />
    </BoardScreen>
  );
}
