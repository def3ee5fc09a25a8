import { createRef, type VNode } from 'preact';

const region = createRef<HTMLDivElement>();

/** Has a screen reader say this once it is silent. The same words twice are said twice. */
export function announce(text: string): void {
  const line = document.createElement('p');
  line.textContent = text;
  region.current?.replaceChildren(line);
}

/** The app has one, from the start, since a new live region is not listened to. */
export function Announcer(): VNode {
  return <div ref={region} class="unseen" aria-live="polite" />;
}
