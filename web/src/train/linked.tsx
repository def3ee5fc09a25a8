// The puzzle of a link. It counts for nothing.

import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { noteStudied } from '../game/studied';
import { loadLibraryHere } from '../library/here';
import { Fault } from '../shell/fault';
import { go } from '../shell/router';
import { keep, recall } from '../storage/tab';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { type Linked as Checked, checkPuzzle } from '../wasm/mines_web_library';
import { isComingBack, type Progress, untouched } from './kept';
import { Puzzle } from './puzzle';

type Opened = Checked & { progress: Progress };

async function open(query: URLSearchParams): Promise<Opened> {
  await loadLibraryHere();
  const checked = checkPuzzle(String(query));
  const { rows, tiles } = checked;
  await noteStudied(rows[0]?.length ?? 0, rows.length, Uint8Array.from(tiles));
  const kept = isComingBack() ? recall<[string, Progress]>('link') : undefined;
  const progress = kept?.[0] === String(query) ? kept[1] : untouched();
  return { ...checked, progress };
}

export function Linked({ query }: { query: URLSearchParams }): VNode | null {
  const [opened, setOpened] = useState<Opened | Error>();
  useEffect(() => void open(query).then(setOpened, setOpened), []);
  if (!opened) return null;
  if (opened instanceof Error) return <Fault error={opened} />;
  const { problem, rows, mines, progress } = opened;
  if (problem) {
    return (
      <Page title="Puzzle" parent="#/train">
        <Notice kind="problem">{problem}</Notice>
      </Page>
    );
  }
  return (
    <Puzzle
      name="Puzzle"
      parent="#/train"
      rows={rows}
      mines={mines}
      title=""
      text=""
      isAStorm={false}
      progress={progress}
      onProgress={() => keep('link', [String(query), progress])}
      onFirstTry={async () => ''}
      nextLabel="More puzzles"
      onNext={() => go('#/train/rated')}
    />
  );
}
