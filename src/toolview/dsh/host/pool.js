// Engine processes that answer one request at a time, so that ending a stuck one costs only its own card.

import { spawn } from "node:child_process";

const MAX_ENGINES = 4;
const ANSWER_LIMIT_MS = 10_000;
// How long a request waits behind others before one more engine starts.
const GROW_AFTER_MS = 750;

/** @typedef {{line: string, resolve: (answer: string) => void, reject: (error: Error) => void}} Job */

class Engine {
  /** @type {Job | null} */
  job = null;
  #child;
  #answer = "";
  /** @type {NodeJS.Timeout | undefined} */
  #timer;
  #onFree;
  alive = true;

  /**
   * @param {string} python
   * @param {() => void} onFree
   */
  constructor(python, onFree) {
    this.#onFree = onFree;
    // -P keeps the working directory, which may be anybody's project, off the import path.
    this.#child = spawn(python, ["-P", "-m", "toolview.dsh.engine"], {
      stdio: ["pipe", "pipe", "inherit"],
      windowsHide: true,
    });
    this.#child.on("error", (error) => this.end(error));
    this.#child.on("exit", () => this.end(new Error("the engine ended")));
    this.#child.stdin.on("error", (error) => this.end(error));
    this.#child.stdout.setEncoding("utf8").on("data", (text) => this.#receive(String(text)));
  }

  /** @param {Job} job */
  take(job) {
    this.job = job;
    this.#timer = setTimeout(() => this.end(new Error("the engine took too long")), ANSWER_LIMIT_MS);
    this.#child.stdin.write(`${job.line}\n`);
  }

  /** @param {Error} error */
  end(error) {
    if (!this.alive) return;
    this.alive = false;
    this.#child.kill("SIGKILL");
    this.job?.reject(error);
    this.#free();
  }

  /** @param {string} text */
  #receive(text) {
    this.#answer += text;
    if (!text.endsWith("\n")) return;
    this.job?.resolve(this.#answer);
    this.#free();
  }

  #free() {
    clearTimeout(this.#timer);
    this.job = null;
    this.#answer = "";
    this.#onFree();
  }
}

export class EnginePool {
  #python;
  /** @type {Engine[]} */
  #engines = [];
  /** @type {Job[]} */
  #waiting = [];
  /** @type {NodeJS.Timeout | undefined} */
  #growth;
  #closed = false;

  /** @param {string} python */
  constructor(python) {
    this.#python = python;
  }

  /**
   * @param {string} line
   * @returns {Promise<string>}
   */
  ask(line) {
    return new Promise((resolve, reject) => {
      if (this.#closed) return reject(new Error("the plugin was removed"));
      this.#waiting.push({ line, resolve, reject });
      this.#dispatch();
    });
  }

  close() {
    this.#closed = true;
    clearTimeout(this.#growth);
    const error = new Error("the plugin was removed");
    for (const job of this.#waiting.splice(0)) job.reject(error);
    for (const engine of this.#engines.splice(0)) engine.end(error);
  }

  #dispatch() {
    this.#engines = this.#engines.filter((engine) => engine.alive);
    if (this.#engines.length === 0) return this.#grow();
    for (const engine of this.#engines) {
      const job = engine.job ? undefined : this.#waiting.shift();
      if (!job) continue;
      clearTimeout(this.#growth);
      this.#growth = undefined;
      engine.take(job);
    }
    if (this.#waiting.length) this.#growth ??= setTimeout(() => this.#grow(), GROW_AFTER_MS);
  }

  #grow() {
    clearTimeout(this.#growth);
    this.#growth = undefined;
    if (this.#waiting.length === 0 || this.#engines.length >= MAX_ENGINES) return;
    try {
      this.#engines.push(new Engine(this.#python, () => this.#dispatch()));
    } catch (error) {
      this.#waiting.shift()?.reject(/** @type {Error} */ (error));
    }
    this.#dispatch();
  }
}
