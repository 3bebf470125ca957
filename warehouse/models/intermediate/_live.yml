models:
  - name: int_live_pages
    description: >
      One row per page that only a live search has fetched, with its text and links. They join `pages` and `links`,
      and nothing else.
