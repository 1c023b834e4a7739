// What the key in use may do.

import { json, useKey } from "./requests.js";

let granted = { keys: false, may: [] };

export const keysAreSet = () => granted.keys;
export const may = (role) => granted.may.includes(role);

/** The query that shows hidden achievements to those who may see them. */
export const revealing = () => ({ reveal: may("admin") || null });

/** Asks afresh. A kept key that is no longer taken is forgotten. */
export async function checkAccess(signal) {
  try {
    granted = await json("v1/access", { signal });
  } catch (problem) {
    if (problem.status !== 401) throw problem;
    signOut();
  }
}

export async function signIn(key) {
  // A header can carry nothing else.
  if (!/^[ -~]+$/.test(key)) throw new Error("That is not one of this game's keys.");
  const answer = await json("v1/access", { key });
  if (!answer.may.includes("read")) {
    throw new Error("That key cannot read the game. Use a read key or an admin key.");
  }
  useKey(key);
  granted = answer;
}

export function signOut() {
  useKey(null);
  granted = { keys: true, may: [] };
}
