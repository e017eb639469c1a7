// The page's calls to the service that served it.

const PATIENCE_MS = 15_000;
const LONGEST_RETRY_MS = 3000;

/**
 * A message of the API's, without the name of the request's field that it opens with.
 * @param {string} message
 */
function sentenceOf(message) {
  if (/^\S+:\d/.test(message)) return message;
  const text = message
    .replace(/^([a-z]+)[a-z_]*: (?=is )/, "the $1 ")
    .replace(/^[a-z_]+: /, "")
    .replace(/`([^`]*)`/g, "“$1”")
    .replace(/^[a-z]+ /, (word) => word[0].toUpperCase() + word.slice(1));
  return /[.?!]$/.test(text) ? text : `${text}.`;
}

/** The service answered, and said no. */
export class Refusal extends Error {
  /** @param {{code: string, message: string}} error */
  constructor({ code, message }) {
    super(sentenceOf(message));
    this.code = code;
  }
}

/** @type {(error: unknown, code: string) => boolean} */
export const isRefusal = (error, code) => error instanceof Refusal && error.code === code;

export class Service {
  /** The name of the region that every call is about. */
  region = "";
  #routes;

  /** @param {"page" | "visit"} routes Those of the live page, or of a visitor's. */
  constructor(routes = "page") {
    this.#routes = routes;
  }

  /** Kept for this tab only. */
  get token() {
    return sessionStorage.getItem("token") ?? "";
  }

  set token(/** @type {string} */ token) {
    sessionStorage.setItem("token", token);
  }

  /**
   * Takes the token out of the address, which a whole class may be looking at.
   * Returns whether it had one.
   */
  readLink() {
    const given = new URLSearchParams(location.hash.slice(1)).get("token");
    if (given === null) return false;
    this.token = given;
    history.replaceState(null, "", location.pathname + location.search);
    return true;
  }

  /**
   * Reads what the service keeps ready for all pages.
   * @param {string} what
   * @param {Record<string, string>} parameters
   */
  read(what, parameters = {}) {
    return this.#fetch(
      `${this.#routes}/${what}?${new URLSearchParams({ region: this.region, ...parameters })}`,
    );
  }

  /**
   * @param {string} method Such as `Director/Talk`.
   * @param {object} request
   */
  call(method, request = {}) {
    return this.#fetch(`v1/${method}`, { region: this.region, ...request });
  }

  /**
   * Does something in the embedded region.
   * @param {string} what
   * @param {object} request
   */
  handle(what, request = {}) {
    return this.#fetch(`${this.#routes}/${what}`, { region: this.region, ...request });
  }

  /** @returns {Promise<import("./types.js").Region[]>} */
  async listRegions() {
    return (await this.#fetch("v1/Inspector/ListRegions", {})).regions;
  }

  /** @returns {Promise<boolean>} */
  async mayDirect() {
    return (await this.read("rights")).mayDirect;
  }

  /**
   * @param {string} path Relative, so that a proxy may serve the page anywhere.
   * @param {object} [body]
   * @returns {Promise<any>}
   */
  async #fetch(path, body) {
    const { token } = this;
    const response = await fetch(path, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        ...(body && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${encodeURI(token)}` }),
      },
      // A visitor leaves as the page closes.
      keepalive: Boolean(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer);
    return answer;
  }
}

/**
 * Calls `work` again and again while the page can be seen, never twice at once,
 * and less often while it fails.
 * @param {number} pauseMs
 * @param {() => Promise<void>} work
 * @param {(error: unknown) => void} [failed]
 */
export async function poll(pauseMs, work, failed) {
  for (let waitMs = pauseMs; ;) {
    try {
      if (!document.hidden) await work();
      waitMs = pauseMs;
    } catch (error) {
      if (!(error instanceof Refusal)) console.warn(error);
      failed?.(error);
      waitMs = Math.max(pauseMs, Math.min(2 * waitMs, LONGEST_RETRY_MS));
    }
    await new Promise((resolve) => setTimeout(resolve, waitMs));
  }
}
