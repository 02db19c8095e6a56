// Talks to the server of `layers edit`. Each request names the revision of the file that the page showed.

const POLL_MILLISECONDS = 250;
const PATIENCE_MILLISECONDS = 3000;

export const server = {
  /** @type {State | null} */
  state: null,
  isReachable: true,
  /** The number of requests that have been sent, or are waiting to be sent. */
  waiting: 0,
  /** The number of requests that have had no answer for a long time. */
  overdue: 0,
  /** Called when any of the above has changed. */
  onChange: () => {},
  /** @type {(question: Question, asked: Action) => Promise<Action | undefined>} what to do after all */
  ask: async () => undefined,
  trustsPacking: () => false,
};

/** The revision that each of this tab's own changes led to, so that quick clicks build on one another. @type {Map<number, number>} */
const successors = new Map();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/** An answer can be overtaken by a newer one. @param {State} state */
function take(state) {
  if (state.revision >= (server.state?.revision ?? 0)) server.state = state;
}

/** It never gives up, since a late change may still be saved. @param {string} path @param {RequestInit} options @returns {Promise<Response>} */
function watchedFetch(path, options = {}) {
  let isOverdue = false;
  const timer = setTimeout(() => {
    isOverdue = true;
    server.overdue += 1;
    server.onChange();
  }, PATIENCE_MILLISECONDS);
  return fetch(path, options).finally(() => {
    clearTimeout(timer);
    if (!isOverdue) return;
    server.overdue -= 1;
    server.onChange();
  });
}

/** @param {Action} action @param {number} revision @param {string[]} answered @returns {Promise<Ending>} */
async function post(action, revision, answered) {
  /** @type {ChangeRequest} */
  const request = { revision, action, answered, trustsPacking: server.trustsPacking() };
  const response = await watchedFetch("change", { method: "POST", body: JSON.stringify(request) });
  if (!response.ok) return { kind: "refused", message: await response.text(), help: null };
  /** @type {Reply} */
  const { outcome, state } = await response.json();
  take(state);
  if (outcome.kind === "saved" && state.revision !== revision) successors.set(revision, state.revision);
  if (outcome.kind !== "asked") return outcome;
  const chosen = await server.ask(outcome.question, action);
  // The answer is checked like any other change. The server skips only the questions that the designer has seen.
  return chosen ? post(chosen, revision, [...answered, ...outcome.question.topics]) : { kind: "cancelled" };
}

/** Requests go one at a time. @param {Action} action @returns {Promise<Ending>} */
export function send(action) {
  let revision = server.state?.revision ?? 0;
  server.waiting += 1;
  const sent = queue.then(async () => {
    while (successors.has(revision)) revision = /** @type {number} */ (successors.get(revision));
    /** @type {Ending} */
    const outcome = await post(action, revision, []).catch(() => ({ kind: "unanswered" }));
    server.waiting -= 1;
    return outcome;
  });
  queue = sent;
  return sent;
}

/** @returns {Promise<State | null>} the state, if it is new */
async function news() {
  const response = await watchedFetch(`state?${server.state?.tag ?? ""}`);
  if (!response.ok) throw new Error("another server has this port now");
  return response.status === 204 ? null : response.json();
}

export async function poll() {
  // The answer to a change includes the new state.
  const state = server.waiting > 0 ? null : await news().catch(() => undefined);
  const isReachable = state !== undefined;
  setTimeout(poll, isReachable ? POLL_MILLISECONDS : 4 * POLL_MILLISECONDS);
  if (!state && isReachable === server.isReachable) return;
  server.isReachable = isReachable;
  if (state) take(state);
  server.onChange();
}
