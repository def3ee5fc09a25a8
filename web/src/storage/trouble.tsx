// What the player is told when not all is being stored.

import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { isPanic } from '../shell/fault';
import { Notice } from '../ui/notice';
import { Trouble, troubleText } from '../wasm/mines_web_game';

/** A failure ends with the next write that works. What was wrong with the state stays true. */
const troubles: { failure?: Trouble; state?: Trouble; dismissed?: Trouble } = {};
const watchers = new Set<(trouble: Trouble | undefined) => void>();

function shown(): Trouble | undefined {
  const trouble = troubles.failure ?? troubles.state;
  return trouble === troubles.dismissed ? undefined : trouble;
}

export function setTrouble(kind: keyof typeof troubles, trouble: Trouble | undefined): void {
  if (troubles[kind] === trouble) return;
  troubles.dismissed = undefined;
  troubles[kind] = trouble;
  for (const watcher of watchers) watcher(shown());
}

/** What an error of the database means. A panic is not the database's, and is thrown on. */
export function troubleOf(error: unknown): Trouble {
  if (isPanic(error)) throw error;
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') return Trouble.Full;
  return name === 'VersionError' ? Trouble.NewerDatabase : Trouble.Refused;
}

export function noteFailure(error: unknown): undefined {
  setTrouble('failure', troubleOf(error));
  return undefined;
}

/** Shows nothing while all is well. */
export function StorageNotice(): VNode | null {
  const [trouble, setShown] = useState(shown);
  useLayoutEffect(() => {
    watchers.add(setShown);
    return () => void watchers.delete(setShown);
  }, []);
  if (trouble === undefined) return null;
  return (
    <Notice kind="problem" onDismiss={() => setTrouble('dismissed', trouble)}>
      {troubleText(trouble)}
    </Notice>
  );
}
