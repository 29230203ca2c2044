// Asks the JSON API.

import { state } from "./state.js";

/** Resolves to the answer, or to {failed: HTTP status}, which is 0 if the server cannot be reached. */
export async function get(path, fields = {}, signal = undefined) {
  const query = new URLSearchParams(Object.entries(fields).filter(([, value]) => value));
  const headers = state.position ? { "X-Position": state.position.map((degrees) => degrees.toFixed(4)) } : {};
  try {
    const response = await fetch(`api/${path}?${query}`, { headers, signal });
    return response.ok ? await response.json() : { failed: response.status };
  } catch {
    return { failed: 0 };
  }
}

/** A `get` whose every call cancels the one before, which resolves to null: a late answer is never shown. */
export function newestOnly() {
  let current;
  return async (path, fields) => {
    current?.abort();
    const { signal } = (current = new AbortController());
    const answer = await get(path, fields, signal);
    return signal.aborted ? null : answer;
  };
}

export const centre = () => state.view && [state.view.lat.toFixed(3), state.view.lon.toFixed(3)];
