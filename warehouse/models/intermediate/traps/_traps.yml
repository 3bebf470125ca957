models:
  - name: int_crawl_cuts
    description: >
      One row per template or parameter that a crawl cut, unless `--follow` has overridden it since.
    data_tests: [{has_key: {arguments: {columns: [host, "coalesce(template, parameter)"]}}}]
  - name: int_ignored_parameters
    description: >
      One row per host with parameters that make no difference. The host `*` has the user's own.
    data_tests: [{has_key: {arguments: {columns: [host]}}}]
  - name: int_unjudged_pages
    description: >
      One row per page that no crawl has weighed, as in an archive, on a host that may have a trap.
    data_tests: [{has_key: {arguments: {columns: [url]}}}]
  - name: int_replayed_cuts
    description: >
      One row per trap among those pages. Python, so that they meet the crawl's own rules.
    data_tests: [{has_key: {arguments: {columns: [host, template]}}}]
  - name: int_traps
    description: >
      One row per template or parameter that was cut, or that a crawl would have cut.
    data_tests: [{has_key: {arguments: {columns: [host, "coalesce(template, parameter)"]}}}]
  - name: int_trapped_pages
    description: >
      One row per page in a trap or on the way into one, and whether it says anything of its own.
    data_tests: [{has_key: {arguments: {columns: [url]}}}]
  - name: int_trap_fillings
    description: >
      One row per page that only fills a trap.
    data_tests: [{has_key: {arguments: {columns: [key_id]}}}]
