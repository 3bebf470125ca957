models:
  - name: site_rankings
    description: >
      Which sites are most visible and most luminous? Bray's figures 6 and 7: the first 100 by each measure,
      in scope and out of it.
    columns:
      - name: measure
        data_type: varchar
        description: The column of `sites` that ranks them.
      - {name: is_in_scope, data_type: boolean, description: "{{ doc('is_in_scope') }}"}
      - name: rank
        data_type: bigint
        description: From 1; equals are in order of name.
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - name: count
        data_type: bigint
        description: The site's value of the measure.
      - name: denominator
        data_type: bigint
        description: The measure's sum over all sites.
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
