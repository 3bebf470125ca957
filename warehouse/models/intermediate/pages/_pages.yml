models:
  - name: int_pages
    description: One row per period and page.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_citations
    description: >
      One row per period and page: who cites it, and which page it repeats.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_click_edges
    description: One row per step from a checked URL to another in the latest period, with its cost in clicks.
    data_tests: [{has_key: {arguments: {columns: [source, target]}}}]
  - name: int_depths
    description: >
      One row per checked URL that the seeds reach, with the fewest clicks. Python, for a shortest-path search.
    data_tests: [{has_key: {arguments: {columns: [key_id]}}}]
  - name: int_parked_pages
    description: One row per capture of a short home page that offers its domain for sale.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]
  - name: int_revisits
    description: One row per period and counted page that is new, or is of an earlier period and was checked again.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_content_changes
    description: One row per revisit that found the page's own main text changed. Python, to find and compare that text.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_live_pages
    description: >
      One row per page that only a live search has fetched, with its text and links. They join `pages` and `links`,
      and nothing else.
    data_tests: [{has_key: {arguments: {columns: [url]}}}]
