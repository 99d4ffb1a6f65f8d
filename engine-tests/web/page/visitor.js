// Works the page as a person would, in either browser and however the board is served.

import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 20_000;
const POLL_MS = 40;

/** Runs in each page before its own code. Gives the tests a clock, downloads and broken requests. */
function instrument() {
  const rig = (window.rig = { skippedMs: 0, saved: null, isCutOff: false });
  // Firefox fails the requests of a page that is being left, and shows no error's text to a test.
  const log = console.error;
  console.error = (error) => log(`${error} ${error?.stack}`);
  addEventListener('beforeunload', () => (console.error = () => {}));
  addEventListener('error', (event) => console.error(event.error));
  const now = performance.now.bind(performance);
  performance.now = () => now() + rig.skippedMs;
  const [blobs, { createObjectURL }] = [new Map(), URL];
  URL.createObjectURL = (blob) => {
    const url = createObjectURL(blob);
    blobs.set(url, blob);
    return url;
  };
  HTMLAnchorElement.prototype.click = async function () {
    rig.saved = { name: this.download, text: await blobs.get(this.href).text() };
  };
  for (const [owner, name] of [
    [window, 'fetch'],
    [Worker.prototype, 'postMessage'],
  ]) {
    const send = owner[name];
    owner[name] = function (...parts) {
      if (rig.isCutOff) throw new TypeError('cut off by the test');
      return send.apply(this, parts);
    };
  }
}

/** Runs in the page. The middle of the last enabled match, once nothing covers it. */
function aim(selector, text, isExact) {
  const fits = (element) => {
    const name = element.ariaLabel ?? element.textContent;
    return isExact ? name.trim() === text : name.includes(text);
  };
  const scope = [...document.querySelectorAll('dialog[open]')].at(-1) ?? document;
  const found = [...scope.querySelectorAll(selector)].filter(fits);
  const element = found.findLast((each) => each.checkVisibility() && !each.disabled);
  if (!element) return null;
  element.scrollIntoView({ block: 'nearest' });
  const { x, y, width, height } = element.getBoundingClientRect();
  const middle = [x + width / 2, y + height / 2];
  return element.contains(document.elementFromPoint(...middle)) ? middle : null;
}

/** Runs in the page. The field that is called `label`. */
function fieldCalled(label) {
  const name = (field) => field.ariaLabel ?? field.labels[0]?.firstChild.textContent;
  const fields = [...document.querySelectorAll('input, textarea, select')];
  return fields.findLast((field) => name(field) === label && field.checkVisibility());
}

/** One tab, in a profile that it shares only with the tabs that it opens. */
export class Visitor {
  static async arrive(site) {
    return new Visitor(site, await site.browser.createBrowserContext(), []).#open();
  }

  constructor(site, profile, faults) {
    Object.assign(this, { site, url: site.url, profile, faults });
  }

  async #open() {
    const page = (this.page = await this.profile.newPage());
    page.on('dialog', (question) => question.accept().catch(() => {}));
    page.on('console', (message) => {
      // A refusal is an answer with status 400 or 413, which the browser logs.
      if (
        message.type() === 'error' &&
        !/status of (400|413)|blob:|favicon/.test(`${message.text()} ${message.location().url}`)
      )
        this.faults.push(message.text());
    });
    await page.evaluateOnNewDocument(instrument);
    await this.stepOut();
    return this;
  }

  openTab() {
    return new Visitor(this.site, this.profile, this.faults).#open();
  }

  /** Leaves the board for an address that has the same storage, and no script. */
  async stepOut() {
    await this.page.goto(`${this.url}icon.svg`);
    await this.resize(1280, 800);
  }

  /** Forgets all that the board has kept, which is much quicker than making a new profile. */
  async startAfresh() {
    for (const page of await this.profile.pages()) if (page !== this.page) await page.close();
    await this.stepOut();
    await this.page.evaluate(() => {
      for (const storage of [localStorage, sessionStorage]) storage.clear();
      return new Promise((done) => (indexedDB.deleteDatabase('saltus').onsuccess = () => done()));
    });
    this.faults.length = 0;
  }

  /** Closes every tab. None may have logged an error. */
  async leave() {
    await this.profile.close();
    assert.deepEqual(this.faults, []);
  }

  resize(width, height) {
    return this.page.setViewport({ width, height });
  }

  async visit(address) {
    if (!this.page.url().endsWith('icon.svg')) {
      await this.page.evaluate((hash) => void (location.hash = hash), address);
    } else {
      await this.page.goto(`${this.url}#${address}`);
    }
    await this.sees(`nav [href="#${address.split('?')[0]}"][aria-current]`);
    await this.sees('.prompt strong, .tally', /./);
  }

  reload() {
    return this.page.reload();
  }

  /** Leaves the board, and stores what an earlier visit might have. */
  async plant(storage) {
    await this.stepOut();
    await this.page.evaluate((kept) => {
      sessionStorage.clear();
      for (const [key, value] of Object.entries(kept))
        localStorage.setItem(key, typeof value === 'string' ? value : JSON.stringify(value));
    }, storage);
  }

  /** Waits until `look` gives something, and returns that. */
  async until(look, what) {
    for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(POLL_MS)) {
      const found = await look();
      if (found) return found;
    }
    const screen = await this.page.evaluate(() => document.body.innerText);
    assert.fail(`never saw ${what} in: ${screen.replaceAll('\n', ' | ').slice(0, 2000)}`);
  }

  texts(selector) {
    const read = (all) => [...document.querySelectorAll(all)].map((each) => each.textContent);
    return this.page.evaluate(read, selector);
  }

  async count(selector) {
    return (await this.texts(selector)).length;
  }

  /** @param {string | RegExp} text */
  sees(selector, text = '') {
    const fits = (each) => (text instanceof RegExp ? text.test(each) : each.includes(text));
    return this.until(async () => (await this.texts(selector)).some(fits), `${selector} ${text}`);
  }

  seesSoMany(selector, count) {
    return this.until(async () => (await this.count(selector)) === count, `${count} ${selector}`);
  }

  reads(text) {
    return this.sees('.prompt', text);
  }

  moves() {
    return this.texts('.row > button.move');
  }

  /** A piece such as `ball 8,10`: its kind, column and row. */
  hasPiece(piece) {
    return this.sees(`[data-piece="${piece}"]`);
  }

  aim(selector, text = '', isExact = false) {
    return this.until(() => this.page.evaluate(aim, selector, text, isExact), text || selector);
  }

  /** Clicks something that has `text` in it. `how` may give a `count` or a `delay`. */
  async hit(selector, text, how) {
    await this.page.mouse.click(...(await this.aim(selector, text)), how);
  }

  async press(name, how) {
    await this.page.mouse.click(...(await this.aim('button', name, true)), how);
  }

  async choose(name) {
    await this.page.mouse.click(...(await this.aim('.segments label', name, true)));
  }

  async keys(...keys) {
    for (const chord of keys) {
      const held = chord.split('+');
      for (const key of held) await this.page.keyboard.down(key);
      for (const key of held.reverse()) await this.page.keyboard.up(key);
    }
  }

  field(label) {
    const look = async () => (await this.page.evaluateHandle(fieldCalled, label)).asElement();
    return this.until(look, label);
  }

  async value(label) {
    return (await this.field(label)).evaluate((field) => field.value);
  }

  /** Gives a field its text, or a menu the choice that starts so. */
  async fill(label, text) {
    const set = (field, text) => {
      const option = [...(field.options ?? [])].find((each) => each.text.startsWith(text));
      field.focus();
      field.dispatchEvent(new Event('pointerdown'));
      field.value = option?.value ?? text;
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type));
    };
    await (await this.field(label)).evaluate(set, text);
  }

  /** Opens a text with the Open button. */
  async open(text) {
    await this.press('Open');
    await this.fill('A position, a game or a link', text);
    await this.press('Open the text');
    await this.seesSoMany('dialog', 0);
  }

  /** Pastes onto the page, outside any text box. */
  paste(text) {
    return this.page.evaluate((text) => {
      const clipboardData = { files: [], getData: () => text };
      document.body.dispatchEvent(
        Object.assign(new Event('paste', { bubbles: true }), { clipboardData }),
      );
    }, text);
  }

  drop(name, text) {
    const drop = (name, text) => {
      const dataTransfer = { files: [new File([text], name)], getData: () => '' };
      dispatchEvent(Object.assign(new Event('drop'), { dataTransfer }));
    };
    return this.page.evaluate(drop, name, text);
  }

  /** Types a move, and waits for it to be played. */
  async type(move) {
    await this.fill('Type a move', move);
    await this.keys('Enter');
    await this.sees('.move[aria-current]', move);
    await this.keys('Escape');
  }

  /** Opens a file with the Open button. */
  async upload(name, contents) {
    const path = join(this.site.folder, name);
    writeFileSync(path, contents);
    await this.press('Open');
    await (await this.page.$('input[type=file]')).uploadFile(path);
  }

  /** Presses a button that saves a file, and gives its name and text. */
  async download(button) {
    await this.page.evaluate(() => (window.rig.saved = null));
    await this.press(button);
    return this.until(() => this.page.evaluate(() => window.rig.saved), 'a download');
  }

  /** What the Share dialog has in one of its fields. */
  async shared(label) {
    await this.press('Share');
    const text = await this.value(label);
    await this.press('Close');
    await this.seesSoMany('dialog', 0);
    return text;
  }

  skipSeconds(seconds) {
    return this.page.evaluate((ms) => (window.rig.skippedMs += ms), seconds * 1000);
  }

  /** Where a Phutball point such as `h10`, or a numbered checkers square, is on the screen. */
  locate(name) {
    return this.page.evaluate((name) => {
      const labels = [...document.querySelectorAll('.board > svg text')];
      const label = (text) => labels.find((each) => each.textContent === text);
      const centre = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return [x + width / 2, y + height / 2];
      };
      if (typeof name === 'number') return centre(label(String(name)).previousSibling);
      const [a, b, first, second] = ['a', 'b', '1', '2'].map((text) => centre(label(text)));
      const [across, up] = [name.charCodeAt(0) - 'a'.charCodeAt(0), Number(name.slice(1)) - 1];
      return [a[0] + (b[0] - a[0]) * across, first[1] + (second[1] - first[1]) * up];
    }, name);
  }

  async click(...names) {
    for (const name of names) await this.page.mouse.click(...(await this.locate(name)));
  }

  async drag(from, to) {
    const { mouse } = this.page;
    await mouse.move(...(await this.locate(from)));
    await mouse.down();
    await mouse.move(...(await this.locate(to)), { steps: 3 });
    await mouse.up();
  }
}
