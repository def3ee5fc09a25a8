import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { loadLibraryHere } from '../library/here';
import { Fault } from '../shell/fault';
import type { PageProps } from '../shell/router';
import { Sketch } from '../wasm/mines_web_library';
import { Editor } from './editor';
import './analyse.css';

/** It outlives the page, so that a visit to another place loses nothing. */
let sketch: Sketch | undefined;

export default function Analyse({ route }: PageProps): VNode | null {
  const [outcome, setOutcome] = useState<Error | 'loaded'>();
  useEffect(() => {
    loadLibraryHere().then(() => {
      sketch ??= new Sketch();
      setOutcome('loaded');
    }, setOutcome);
  }, []);
  if (outcome instanceof Error) return <Fault error={outcome} />;
  return sketch ? <Editor sketch={sketch} route={route} /> : null;
}
