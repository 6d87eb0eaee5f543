// Registers the service worker of the page's language, except in a local file and under `serve`.

if (location.protocol !== "file:" && navigator.serviceWorker) {
  const workerUrl = new URL("service-worker.js", document.querySelector("[rel=manifest]").href);
  // After the page has loaded, so that the worker's downloads do not delay it.
  addEventListener("load", async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    const isOwnWorker = registration?.active?.scriptURL === workerUrl.href;
    if (document.querySelector('script[src^="/.preview/"]')) {
      if (isOwnWorker) registration.unregister();
      return;
    }
    if (!navigator.serviceWorker.controller) {
      // Evicts this page from WebKit's memory cache, which would serve it without asking the worker.
      fetch(location.href, { method: "HEAD", cache: "no-cache" }).catch(() => {});
    }
    // Either fails with no network, and is tried again on the next page.
    const job = isOwnWorker ? registration.update() : navigator.serviceWorker.register(workerUrl);
    job.catch(() => {});
  });
}
