// Telling other parts of the page, and keeping requests in order.

export function signal() {
  const listeners = [];
  return {
    on: (listener) => listeners.push(listener),
    send: (...values) => listeners.forEach((listener) => listener(...values)),
  };
}

/** Runs one at a time, and once more if it was asked for meanwhile. Aborting a request would cost a worker. */
export function coalesced(job) {
  let running = false;
  let wanted = false;
  return async () => {
    wanted = true;
    if (running) return;
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await job(() => wanted);
      }
    } finally {
      running = false;
    }
  };
}

export function debounced(job, milliseconds) {
  let timer;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(job, milliseconds);
  };
}

export function queue() {
  let last = Promise.resolve();
  return (job) => (last = last.then(job, job));
}
