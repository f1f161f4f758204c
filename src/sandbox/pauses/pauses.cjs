// Fires timers early and in their order, while the program has nothing else to wait for and
// referee agrees. linux/sleeps.rs describes the question.
'use strict';

const fs = require('fs');
const timers = require('timers');

const QUESTION = 0xfee00 * 2 ** 32;
const { setImmediate, clearTimeout } = timers;

/** For each timer that has not ended: when it is due, its callback, and the period of an interval. */
const pending = new Map();
const interfaces = new Set();
const haveAsked = new WeakSet();
let skipped = 0;
let input;
let isPlanned = false;

const now = () => Number(process.hrtime.bigint()) / 1e6 + skipped;

function isOver(milliseconds) {
  let file;
  try {
    file = fs.openSync('/dev/null');
    return fs.readSync(file, Buffer.alloc(1), 0, 1, QUESTION + Math.ceil(milliseconds)) === 1;
  } catch {
    return false;
  } finally {
    if (file !== undefined) fs.closeSync(file);
  }
}

/** Whether a typed line would be acted on. A timer may then be a time limit. */
function isListening() {
  const isAsking = (lines) => {
    const question = Object.getOwnPropertySymbols(lines).find((it) => it.description === '_questionCallback');
    return (question ? lines[question] : haveAsked.has(lines)) || lines.listenerCount('line') > 0;
  };
  const open = [...interfaces];
  // An interface takes the keys through one listener of each kind.
  const hasOwnListener = () => input.listenerCount('data') > 1 || input.listenerCount('keypress') > open.length;
  return input?.readableFlowing && (open.length === 0 || open.some(isAsking) || hasOwnListener());
}

function earliest() {
  let first;
  for (const [timer, { due }] of pending) {
    if (timer._destroyed) pending.delete(timer);
    else if (!first || due < pending.get(first).due) first = timer;
  }
  return first;
}

function fire(timer) {
  const entry = pending.get(timer);
  if (entry.period) entry.due = Math.max(entry.due, now()) + entry.period;
  else pending.delete(timer);
  plan();
  entry.run();
}

function fireEarly(timer) {
  if (pending.get(timer).period) pending.get(timer).restart();
  else clearTimeout(timer);
  fire(timer);
}

function hurry() {
  isPlanned = false;
  const timer = earliest();
  if (!timer || isListening()) return;
  const active = process.getActiveResourcesInfo().filter((it) => it !== 'TTYWrap' && it !== 'Immediate');
  const immediates = process.getActiveResourcesInfo().filter((it) => it === 'Immediate').length;
  const known = [...pending.keys()].filter((it) => it.hasRef()).length;
  const left = Math.max(pending.get(timer).due - now(), 0);
  // This call itself counts as an immediate.
  if (known > 0 && active.length === known && immediates <= 1 && isOver(left)) {
    skipped += left;
    fireEarly(timer);
  }
}

function plan() {
  if (!isPlanned) setImmediate(hurry);
  isPlanned = true;
}

function watched(real, repeats) {
  return Object.defineProperties(function (callback, delay, ...args) {
    if (typeof callback !== 'function') return real(callback, delay, ...args);
    const length = delay >= 1 && delay < 2 ** 31 ? Number(delay) : 1;
    const entry = { period: repeats && length, run: () => callback.apply(timer, args) };
    const timer = real(() => {
      // Timers that were set before a skip are now late, and must still come first.
      while (skipped > 0 && pending.has(timer) && !timer._destroyed && earliest() !== timer) fireEarly(earliest());
      if (!timer._destroyed) fire(timer);
    }, delay);
    const note = () => pending.set(timer, Object.assign(entry, { due: now() + length }));
    entry.restart = timer.refresh.bind(timer);
    Object.defineProperty(timer, 'refresh', { value: () => (note(), entry.restart()) });
    note();
    plan();
    return timer;
  }, Object.getOwnPropertyDescriptors(real));
}

if (process.getActiveResourcesInfo && require('worker_threads').isMainThread) {
  const { get } = Object.getOwnPropertyDescriptor(process, 'stdin');
  Object.defineProperty(process, 'stdin', { get: () => (input = get.call(process)) });
  for (const readline of [require('readline'), require('readline/promises')]) {
    const { createInterface } = readline;
    readline.createInterface = (...args) => {
      const lines = createInterface(...args);
      const { question } = lines;
      const asking = (...asked) => (haveAsked.add(lines), question.apply(lines, asked));
      lines.question = Object.defineProperties(asking, Object.getOwnPropertyDescriptors(question));
      interfaces.add(lines);
      lines.once('close', () => interfaces.delete(lines));
      return lines;
    };
  }
  const setTimeout = watched(timers.setTimeout, false);
  const setInterval = watched(timers.setInterval, true);
  for (const owner of [globalThis, timers]) Object.assign(owner, { setTimeout, setInterval });
  const promises = require('timers/promises');
  const promised = promises.setTimeout;
  promises.setTimeout = (delay, value, options) =>
    options ? promised(delay, value, options) : new Promise((done) => setTimeout(done, delay, value));
}
