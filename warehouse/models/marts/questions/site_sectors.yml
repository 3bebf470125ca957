models:
  - name: site_sectors
    description: Whose sites are they? One row per sector, of the sites in scope that gave a page.
    data_tests:
      - adds_up:
          arguments: {to: sites_with_pages}
    columns:
      - {name: sector, data_type: varchar, description: "{{ doc('sector') }}"}
      - name: pages
        data_type: bigint
        description: Pages on those sites.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
