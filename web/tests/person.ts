// A simulated person, who knows only what the page shows, and keeps a count of all they do.

import type { BrowserContext, Page } from '@playwright/test';
import { dice } from './dice';
import { expect } from './fixtures';
import { exported } from './log';
import {
  at,
  board,
  button,
  choose,
  expectState,
  flagTheSureMines,
  look,
  names,
  notes,
  reachAPuzzle,
  setHidden,
  singles,
  storedGame,
  storedLog,
  visit,
} from './player';

const SIZES = ['Beginner', 'Beginner', 'Easy', 'Hard'];
/** A tab that goes without warning loses the clock since it was last stored. */
const UNSTORED_MS = 3500;

export class Person {
  page: Page;
  hiddenTab?: Page;
  game = newGame('Beginner');
  /** A game under way that the next dig gives up. */
  left?: ReturnType<typeof newGame>;
  games = [];
  answers: boolean[] = [];
  pageMs = 0;

  constructor(
    readonly context: BrowserContext,
    seed: number,
  ) {
    this.dice = dice(seed * 7919);
  }

  async wait(ms: number) {
    await this.context.clock.fastForward(Math.round(ms));
    this.pageMs += ms;
  }

  async openTab() {
    this.page = await this.context.newPage();
    await this.page.goto('./');
    await board(this.page).waitFor();
  }

  /** Mostly by single numbers. When stuck, or now and then from haste, at random. */
  async move() {
    const { uniform, oneOf, around } = this.dice;
    const ms = Math.round(around(5000, 0.8));
    await this.wait(ms);
    if (this.game.beganAt) this.game.thoughtMs += ms;
    const cells = await look(this.page);
    const { safe, mines, chords } = singles(cells);
    const having = (wanted) => cells.filter(wanted).map(({ place }) => place);
    const covered = having(({ state }) => state === 'covered');
    const hinted = having(({ state, more }) => state === 'covered' && /^(safe|0%)/.test(more));
    const choices = [
      ['dig', hinted],
      ['flag', this.game.beganAt && uniform() < 0.02 ? covered : []],
      ['dig', uniform() < 0.04 ? covered : []],
      ['chord', uniform() < 0.7 ? chords : []],
      ['dig', safe],
      ['flag', mines],
      ['dig', covered],
      ['flag', having(({ state }) => state === 'flagged')],
    ];
    const [kind, places] = choices.find(([, places]) => places.length > 0);
    await this.click(kind, oneOf(places));
  }

  async click(kind: string, place: string) {
    const { page, game } = this;
    const box = await at(page, place).evaluate((cell) => cell.getBoundingClientRect().toJSON());
    const [x, y] = [box.x, box.y].map((at) => at + box.width * (0.1 + 0.8 * this.dice.uniform()));
    const now = Date.now();
    await page.mouse.click(x, y, { button: kind === 'flag' ? 'right' : 'left' });
    game.moves.push([kind, place.charCodeAt(0) - 65, place.slice(1) - 1]);
    if (kind !== 'flag') game.beganAt ??= now;
    const lastStored = async () =>
      (await storedGame(page))?.moves.slice(-game.moves.length).map(withoutTime);
    await expect.poll(lastStored, { intervals: [10] }).toEqual(game.moves);
    if (this.left) this.count(this.left, 'lost');
    this.left = undefined;
    const state = await board(page).getAttribute('data-state');
    if (state === 'won' || state === 'lost') await this.finish(state);
  }

  count(game, outcome: string) {
    this.games.push({
      ...game,
      moves: [...game.moves],
      outcome,
      realMs: Date.now() - game.beganAt,
    });
  }

  async finish(outcome: string) {
    const { page, game } = this;
    this.count(game, outcome);
    await this.wait(this.dice.around(8000, 0.5));
    const whim = this.dice.uniform();
    if (whim < 0.15) await page.reload();
    await expectState(page, outcome);
    if (whim < 0.4) await this.review();
    if (whim > 0.85 && outcome === 'lost') {
      await choose(page, 'Take back');
      await expectState(page, 'playing');
      this.game = { ...game, practice: true, moves: [] };
    } else if (whim > 0.75) {
      await choose(page, 'Retry');
      await expectState(page, /ready|playing/);
      this.game = { ...newGame(game.size), practice: true, beganAt: Date.now() };
    } else {
      await this.deal();
    }
  }

  async deal() {
    const size = this.dice.oneOf(SIZES);
    await choose(this.page, size, this.game.size);
    await expectState(this.page, 'ready');
    this.game = newGame(size);
  }

  async review() {
    const { page } = this;
    await page.keyboard.press('r');
    await page.getByRole('slider').waitFor();
    for (let keys = 0; keys < 8; keys++) {
      await page.keyboard.press(this.dice.oneOf([...'nnswwho,.p', 'Escape']));
      await this.wait(2000);
    }
    await page.goBack();
    await expectState(page, /won|lost/);
  }

  async askForHelp() {
    for (const key of this.dice.oneOf(['h', 'hh', 'hhw', 'o'])) await this.page.keyboard.press(key);
    await expect.poll(async () => (await storedGame(this.page)).assisted).toBe(true);
    await this.page.keyboard.press('Escape');
    this.game.assisted = true;
  }

  async giveUp() {
    if (!this.game.practice) this.left = this.game;
    await this.deal();
    await this.click('dig', 'D4');
  }

  /** Whatever the person does meanwhile, the board must then be as it was. */
  async leaveFor(errand: () => Promise<unknown>) {
    const states = async () => (await names(this.page)).map((name) => name.split(',', 2).join());
    const before = await states();
    await errand.call(this);
    await expect(async () => {
      const resume = button(this.page, 'Resume');
      if (await resume.isVisible()) await resume.click({ timeout: 5000 });
      expect(await states()).toEqual(before);
    }).toPass({ timeout: 20_000, intervals: [50] });
  }

  async reload() {
    this.game.unloads++;
    await this.page.reload();
  }

  async closeTheTab() {
    this.game.unloads++;
    await this.page.close();
    await this.openTab();
  }

  async hide() {
    await setHidden(this.page, true);
    await expectState(this.page, /paused|playing|ready/);
    await storedGame(this.page);
    await this.wait(this.dice.around(40_000, 1));
  }

  async takeABreak() {
    await this.hide();
    await setHidden(this.page, false);
  }

  async changeTabs() {
    await this.hide();
    [this.page, this.hiddenTab] = [this.hiddenTab, this.page];
    await (this.page ? setHidden(this.page, false) : this.openTab());
  }

  async changeTheTheme() {
    await visit(this.page, 'Settings');
    const name = this.dice.oneOf(['System', 'Light', 'Dark', 'Colour-safe']);
    await this.page.getByRole('radio', { name }).check();
    await this.wait(5000);
    await this.page.goBack();
  }

  /** Doodles on a board of another size, and at times looks at their own game too. */
  async analyse() {
    const { page, dice } = this;
    if (dice.uniform() < 0.5) {
      await choose(page, 'Analyse');
      await expect(notes(page).getByRole('heading')).toHaveText(/safe|guess|flag/);
      this.game.assisted = true;
    }
    await page.goto('./#/analyse?mines=4&rows=1...../....../....../......');
    await expect(board(page)).toHaveAttribute('aria-colcount', '6');
    for (let keys = 0; keys < 8; keys++) {
      const place = dice.oneOf([...'ABCDEF']) + dice.oneOf([...'1234']);
      await at(page, place).press(dice.oneOf([...'0112fmauww', 'Escape']));
      await this.wait(3000);
    }
    await expect(notes(page).getByRole('heading')).toBeVisible();
    await visit(page, 'Play');
    await page.getByRole('timer').waitFor();
  }

  async askTheCoach() {
    const { page } = this;
    await page.goto('./#/games/pace');
    const finding = page.getByRole('heading', { level: 2 }).first();
    await expect(finding).toHaveText(/^(No games|Too few games|No pattern)|costs you/);
    await this.wait(8000);
    await visit(page, 'Play');
    await page.getByRole('timer').waitFor();
  }

  async train() {
    const { page } = this;
    await visit(page, 'Train');
    await page.getByRole('link', { name: 'Daily board' }).click();
    await page.getByText('Everyone gets the same board').waitFor();
    await page.goBack();
    await page
      .getByRole('link', { name: this.dice.oneOf(['Fewer clicks', 'Choosing a guess']) })
      .click();
    await at(page, 'A1').click();
    await page.goBack();
    await page.locator('ol a[href="#/train/all-mines"]').click();
    await reachAPuzzle(page);
    await this.wait(this.dice.around(15_000, 0.5));
    const isRight = this.dice.uniform() < 0.8;
    if (isRight) await flagTheSureMines(page);
    else await at(page, singles(await look(page)).mines[0]).click();
    await expect(notes(page).getByRole('heading')).toHaveText(isRight ? /Right|Mastered/ : /Not/);
    this.answers.push(isRight);
    if (this.answers.length === 1 || this.dice.uniform() < 0.3) await this.useTheTrainer();
    await visit(page, 'Play');
    await page.getByRole('timer').waitFor();
  }

  /** Looks at every page of Train, and gives up on a puzzle of each kind that is sure to have one. */
  async useTheTrainer() {
    const { page } = this;
    for (const path of ['skills', 'deck', 'rated', 'storm']) {
      await page.goto(`./#/train/${path}`);
      await page.locator('main .card').first().waitFor();
    }
    for (const path of ['storm/run', 'rated/run', 'timed/1-1']) {
      await page.goto(`./#/train/${path}`);
      await board(page).waitFor();
      await this.wait(this.dice.around(6000, 0.3));
      const entries = (await storedLog(page)).length;
      await button(page, /^(Hint|Skip)$/).click();
      this.answers.push(false);
      await expect.poll(async () => (await storedLog(page)).length).toBe(entries + 1);
      if (path !== 'storm/run') continue;
      await choose(page, 'End the Storm');
      await button(page, 'Storm again').waitFor();
    }
    await page.goto('./#/train/round');
    await board(page).waitFor();
  }

  /** Holds the export and the Games page to the person's own count. */
  async checkTheCount() {
    const { page } = this;
    await visit(page, 'Games');
    const lines = (await exported(page)).trim().split('\n');
    const [games, attempts] = ['game', 'attempt'].map((wanted) =>
      lines.map((line) => JSON.parse(line)).filter(({ type }) => type === wanted),
    );
    expect(attempts.map(({ right }) => right)).toEqual(this.answers);
    const brief = ({ size, outcome, practice }) => [size.toLowerCase(), outcome, practice];
    expect(games.map(brief)).toEqual(this.games.map(brief));

    const fastest = {};
    const counted = games
      .map((entry, at) => [entry, this.games[at]])
      .filter(([it]) => !it.practice);
    for (const [entry, own] of counted) {
      expect([entry.assisted, entry.moves.map(withoutTime)]).toEqual([own.assisted, own.moves]);
      expect(entry.time_ms).toBeGreaterThanOrEqual(own.thoughtMs - own.unloads * UNSTORED_MS);
      expect(entry.time_ms).toBeLessThanOrEqual(own.thoughtMs + own.realMs + 100);
      const isFastest = !(fastest[own.size]?.time_ms <= entry.time_ms);
      if (own.outcome === 'won' && !own.assisted && isFastest) fastest[own.size] = entry;
    }
    if (counted.length > 0) {
      const wins = counted.filter(([, own]) => own.outcome === 'won').length;
      const share = `${Math.floor((100 * wins) / counted.length)}%`;
      await expect(page.getByRole('definition')).toHaveText([String(counted.length), share, /./]);
      const links = page.getByRole('table').getByRole('link');
      const records = await links.evaluateAll((all) => all.map(({ hash }) => hash.split('/')[3]));
      const expected = Object.values(fastest).map(({ key }) => key);
      expect(records.sort()).toEqual(expected.sort());
    }
    await this.wait(20_000);
    await visit(page, 'Play');
  }
}

function newGame(size: string) {
  const beganAt: number | undefined = undefined;
  return { size, practice: false, assisted: false, moves: [], thoughtMs: 0, unloads: 0, beganAt };
}

function withoutTime([, ...move]) {
  return move;
}
