import type { VNode } from 'preact';
import { Page } from '../ui/page';

export default function Train(): VNode {
  return <Page title="Train" />;
}
