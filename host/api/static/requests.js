// What the pages' requests have in common.

export const ANSWER_WITHIN_MS = 8000;
export const NO_ANSWER = "The table did not answer. Check what it shows before you try again.";

export const posting = (body) => ({ method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) });
