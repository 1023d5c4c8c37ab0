// Asks the service.

/** `kind` is that of the service's error, or "Unreachable". */
export class Refusal extends Error {
  constructor({ kind, message }) {
    super(message);
    this.kind = kind;
  }
}

/** Give the result. Once `signal` is aborted this always throws, so a late answer is never seen. */
export async function ask(question, body, signal) {
  let answer;
  try {
    const response = await fetch(`calculator/${question}`, { method: "POST", body: JSON.stringify(body), signal });
    answer = await response.json();
  } catch {
    answer = { error: { kind: "Unreachable", message: "The service does not answer. Is pokereval serve running?" } };
  }
  signal?.throwIfAborted();
  if (answer.error) throw new Refusal(answer.error);
  return answer.result;
}
