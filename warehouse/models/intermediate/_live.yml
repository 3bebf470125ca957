models:
  - name: int_live_sites
    description: >
      One row per host on which a live search found a page, and rule that gives it a site: the census's site rule,
      and each line of `sites.csv` that covers it.
  - name: int_live_pages
    description: >
      One row per page that only a live search has fetched, with its text and links. They join `pages` and `links`,
      and nothing else.
