import type { VNode } from 'preact';
import { Page } from '../ui/page';

export default function Play(): VNode {
  return <Page title="Play" />;
}
