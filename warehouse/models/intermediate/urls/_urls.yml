models:
  - name: int_mentions
    description: One row each time that a link, a capture, a redirect or a seed names a URL.
  - name: int_urls_mentioned
    description: One row per URL that anything mentions, with its host.
    data_tests: [{has_key: {arguments: {columns: [url]}}}]
  - name: int_urls
    description: >
      One row per URL, with a number, its scheme, path, site and scope. `key_id` is shared by URLs that differ only in a
      session id; later models go by it.
    data_tests: [{has_key: {arguments: {columns: [url_id]}}}]
  - name: int_archived_hosts
    description: >
      One row per imported period and host of which it holds more than robots.txt. The host is out of scope if its
      site gave nothing but scripts, images, like buttons and other resources for the pages of other sites.
    data_tests: [{has_key: {arguments: {columns: [period_number, host]}}}]
  - name: int_url_periods
    description: One row per imported period and URL that it names, unless that period is also the latest state.
    data_tests: [{has_key: {arguments: {columns: [period_number, url_id]}}}]
  - name: int_answers
    description: >
      One row per capture of content, with its verdict. A decisive one settles whether the URL is a page.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]
  - name: int_states
    description: >
      One row per period and URL checked by then, with the capture that decides what it is and the one that
      says how it last fared.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_redirect_ends
    description: >
      One row per period and redirecting URL, with the end of its chain. A loop ends where it began.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_seed_ends
    description: One row per period and seed, with where its redirects end.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_own_captures
    description: >
      One row per period and capture that was made in it. A round must ask again for what earlier ones read, so theirs
      do not count.
    data_tests: [{has_key: {arguments: {columns: [period_number, capture_number]}}}]
  - name: int_wanted_urls
    description: >
      One row per period and URL in scope that a link, a seed or a sitemap leads to. A sitemap has one for each mention.
      As a part of `int_unread_urls`, it would run a large census out of memory.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}, config: {where: "kind = 'content'"}}}]
  - name: int_unread_urls
    description: One row per period and URL in scope that was wanted and not read in full, with why, and a broader cause.
    data_tests: [{has_key: {arguments: {columns: [period_number, site, key_id, reason, cause]}}}]
  - name: int_unread
    description: The same, counted by period, site, reason and cause.
    data_tests: [{has_key: {arguments: {columns: [period_number, site, reason, cause]}}}]
