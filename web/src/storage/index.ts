// What the pages need of storage. `log.ts` has what only Games needs, and is fetched with it.

export { type Change, onChange, tellOtherTabs } from './changes';
export { commit, type Loaded, load, loadEntry, now, type Outcome } from './keeper';
export { StorageNotice } from './trouble';
