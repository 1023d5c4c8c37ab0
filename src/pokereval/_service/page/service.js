// Asks the service.

/**
 * Give the result, or throw an error that has the `kind` of the service's own.
 * Once `signal` is aborted this always throws, so a late answer is never seen.
 */
export async function ask(question, body, signal) {
  let response, answer;
  try {
    response = await fetch(`calculator/${question}`, { method: "POST", body: JSON.stringify(body), signal });
    answer = await response.json();
  } catch {
    const trouble = response ? `gave a reply that cannot be read (status ${response.status})` : "does not answer";
    answer = { error: { message: `The service ${trouble}. Is pokereval serve running?` } };
  }
  signal?.throwIfAborted();
  if (answer.error) throw Object.assign(new Error(), answer.error);
  return answer.result;
}
