models:
  - name: int_hosts_ruled
    description: >
      One row per host that is mentioned or that a live search found, with its site under each rule and its folders
      in scope. Python, so that the crawl and the warehouse share one copy of the rules.
    data_tests: [{has_key: {arguments: {columns: [host]}}}]
  - name: int_site_overrides
    description: One row per line of `sites.csv` or named seed, and known host that it covers. A seed's precedence is negative.
    data_tests: [{has_key: {arguments: {columns: [host, prefix, precedence]}}}]
  - name: int_hosts_classified
    description: One row per host, with its sector and country.
    data_tests: [{has_key: {arguments: {columns: [host]}}}]
  - name: int_site_links
    description: One row per period and ordered pair of different sites.
    data_tests: [{has_key: {arguments: {columns: [period_number, source_site, target_site]}}}]
  - name: int_statuses
    description: One row per period, host and site, with the status that its latest checks show.
    data_tests: [{has_key: {arguments: {columns: [period_number, host, site]}}}]
  - name: int_sites
    description: One row per period and site known by then.
    data_tests: [{has_key: {arguments: {columns: [period_number, site]}}}]
