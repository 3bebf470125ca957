models:
  - name: site_hosts
    description: >
      One row for each site and each host that has a known URL of it. A host has several rows if `sites.csv` makes sites
      of its folders.
    data_tests:
      - has_key:
          arguments: {columns: [site, host]}
    columns:
      - {name: site, data_type: varchar, description: "The site, as `sites` names it."}
      - {name: host, data_type: varchar, description: "The host, as `hosts` names it."}
      - {name: urls, data_type: bigint, description: The site's known URLs on this host.}
