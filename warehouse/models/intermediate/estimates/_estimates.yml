models:
  - name: int_listed_sites
    description: One row per host of a list, with its site. Python, so that the site rules have one copy.
    data_tests: [{has_key: {arguments: {columns: [host]}}}]
  - name: int_listed
    description: One row per URL of a compared list, with the item that it counts as, or the option that dropped it.
    data_tests: [{has_key: {arguments: {columns: [run_id, list_number, url]}}}]
  - name: int_list_overlaps
    description: >
      One row per run, group and pattern of lists, with its items. A pattern has a bit set for each list that holds
      the item. The level `all` has every item; the others have the larger top-level domains, sites and hosts.
    data_tests: [{has_key: {arguments: {columns: [run_id, level, name, pattern]}}}]
  - name: int_walk_steps
    description: One row per step of a random walk, with its page's measures and whether the base set holds it.
    data_tests: [{has_key: {arguments: {columns: [run_id, walk, step]}}}]
  - name: int_walk_draws
    description: One row per page of a walk's uniform sample. A walk that fails its checks has none.
    data_tests: [{has_key: {arguments: {columns: [run_id, url]}}}]
  - name: int_estimates
    description: >
      One row per estimate and per detail of one. Python, so that the warehouse and the calibration share one copy
      of the estimators.
    data_tests: [{has_key: {arguments: {columns: [run_id, position]}}}]
  - name: int_coverage_counts
    description: >
      One row per piece of evidence on how many pages the sites in scope have. `counts` are the fields of `Frontier`
      for a site's unread URLs of one form, those of `Overlap` for a folder set against a sitemap or a list, and a lower bound with
      its sample size for a walk or a sample of pages.
    data_tests: [{has_key: {arguments: {columns: [basis, source, part]}}}]
  - name: int_coverage
    description: One row, with what the best of that evidence says.
    data_tests: [{has_key: {arguments: {columns: [standing]}}}]
