models:
  - name: third_parties
    description: One row per site, and outside site from which its counted pages embed something.
    columns:
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: third_party, data_type: varchar, description: The outside site. It need not be in `sites`.}
      - {name: pages, data_type: bigint, description: The site's counted pages that embed something of it.}
      - {name: denominator, data_type: bigint, description: The site's counted HTML pages that were read.}
      - {name: share, data_type: double, description: "`pages` over `denominator`."}
      - {name: has_scripts, data_type: boolean, description: Whether any of it is a script.}
      - {name: example_url, data_type: varchar, description: One of those resources.}
