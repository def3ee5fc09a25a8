// The buttons that Rust offers, with their icons and keys.

import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useKeys } from '../shell/keys';
import { Button, IconButton } from '../ui/button';
import type { IconName } from '../ui/icon';
import type { MenuItem } from '../ui/menu';
import { type Choice, Command, type Place, type Screen } from '../wasm/mines_web_game';

export type Run = (command: Command, timeStamp: number) => void;

interface Props {
  screen: Screen;
  run: Run;
}

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_REACH = 12;

const LOOKS: Partial<Record<Command, { icon?: IconName; key?: string }>> = {
  [Command.NewGame]: { key: 'n' },
  [Command.Pause]: { icon: 'pause', key: 'p' },
  [Command.FlagMode]: { icon: 'flag' },
  [Command.Hint]: { icon: 'hint', key: 'h' },
  [Command.Odds]: { icon: 'odds', key: 'o' },
  [Command.Why]: { key: 'w' },
  [Command.CloseProof]: { key: 'escape' },
  [Command.Retry]: { icon: 'again', key: 't' },
  [Command.TakeBack]: { icon: 'undo', key: 'u' },
  [Command.ShowAnswer]: { key: 'w' },
  [Command.BackToGame]: { icon: 'back' },
  [Command.Share]: { icon: 'share' },
  [Command.Analyse]: { icon: 'analyse', key: 'a' },
  [Command.Review]: { key: 'r' },
  [Command.NextPuzzle]: { key: 'n' },
  [Command.PlayOrPause]: { icon: 'play', key: 'p' },
  [Command.StepBack]: { icon: 'first', key: ',' },
  [Command.StepOn]: { icon: 'last', key: '.' },
  [Command.NextFinding]: { key: 'n' },
  [Command.CloseFinding]: { key: 'escape' },
  [Command.TryIt]: { icon: 'pencil', key: 'i' },
  [Command.FollowIt]: { key: 'w' },
  [Command.RubOut]: { key: 'escape' },
  [Command.TryAgain]: { key: 't' },
};

function placed({ buttons }: Screen, ...places: Place[]): Choice[] {
  return places.flatMap((place) => buttons.filter((button) => button.place === place));
}

/** A button's key works for as long as the button can be pressed. */
export function useButtonKeys({ screen, run }: Props): void {
  const keys = screen.buttons.flatMap(({ command, enabled }) => {
    const key = LOOKS[command]?.key;
    return key && enabled ? [[key, (event: Event) => run(command, event.timeStamp)]] : [];
  });
  useKeys(Object.fromEntries(keys));
}

interface Click {
  command: Command;
  event: MouseEvent;
}

/** Help costs the record, so the second half of a double tap on another button never asks for it. */
function isStray({ command, event }: Click, before: Click | null): boolean {
  const isHelp = command === Command.Hint || command === Command.Odds;
  if (!isHelp || !before || before.command === command || event.detail === 0) return false;
  const { clientX, clientY, timeStamp } = before.event;
  const reach = Math.hypot(event.clientX - clientX, event.clientY - clientY);
  return event.timeStamp - timeStamp < DOUBLE_TAP_MS && reach < DOUBLE_TAP_REACH;
}

/** The row under the words. The main action comes last, under the thumb. */
export function Actions({ screen, run }: Props): VNode {
  const pressed = useRef<HTMLElement | null>(null);
  const lastClick = useRef<Click | null>(null);
  // A button that goes when it is pressed must not take the keyboard's focus with it.
  useLayoutEffect(() => {
    if (!pressed.current || pressed.current.isConnected) return;
    pressed.current = null;
    if (document.activeElement !== document.body) return;
    const heir =
      document.querySelector<HTMLElement>('.actions .primary') ??
      document.querySelector<HTMLElement>('[role=gridcell][tabindex="0"]');
    heir?.focus({ preventScroll: true });
  });
  return (
    <>
      {placed(screen, 'side', 'main').map(({ command, label, place, enabled, on }) => (
        <Button
          key={command}
          kind={place === 'main' ? 'primary' : 'plain'}
          icon={place === 'side' ? LOOKS[command]?.icon : undefined}
          disabled={!enabled}
          aria-pressed={on}
          onClick={(event) => {
            if (isStray({ command, event }, lastClick.current)) return;
            lastClick.current = { command, event };
            pressed.current = event.detail === 0 ? event.currentTarget : null;
            run(command, event.timeStamp);
          }}
        >
          {label}
        </Button>
      ))}
    </>
  );
}

export function Tools({ screen, run, icons }: Props & { icons?: typeof LOOKS }): VNode {
  return (
    <>
      {placed(screen, 'tool').map(({ command, label, enabled }) => (
        <IconButton
          key={command}
          icon={(icons?.[command] ?? LOOKS[command])?.icon ?? 'more'}
          label={label}
          disabled={!enabled}
          onClick={(event) => run(command, event.timeStamp)}
        />
      ))}
    </>
  );
}

export function menuItems({ screen, run }: Props, details?: Record<number, string>): MenuItem[] {
  const items = placed(screen, 'menu').filter(({ enabled }) => enabled);
  return items.map(({ command, label, on }) => ({
    label,
    icon: LOOKS[command]?.icon,
    detail: details?.[command],
    checked: on,
    onSelect: () => run(command, performance.now()),
  }));
}
