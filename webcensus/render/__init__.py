"""Reading pages as Chromium draws them. The browser has no network: our fetcher makes its requests."""
