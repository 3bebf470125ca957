models:
  - name: broken_links
    description: >
      One row per link that ends nowhere. A link whose end was never requested, or is blocked, is not here.
      `rot --links` requests those that leave the census.
    data_tests:
      - has_key:
          arguments: {columns: [source_url, position]}
    columns:
      - {name: source_url, data_type: varchar, description: "{{ doc('source_url') }}"}
      - {name: position, data_type: integer, description: "{{ doc('link_position') }}"}
      - name: target_url
        data_type: varchar
        description: Where it points; for an invalid link, the reference as written.
      - {name: anchor, data_type: varchar, description: "{{ doc('anchor') }}"}
      - name: final_url
        data_type: varchar
        description: Where its redirects end. NULL for a loop or an invalid link.
      - name: verdict
        data_type: varchar
        description: >
          `dead` (404, 410, no such host, a soft 404, a loop or an invalid URL) or `unknown` (it failed in a way that may
          pass).
      - name: outcome
        data_type: varchar
        description: >
          The outcome at its end, as in `fetches`, or `invalid_url` or `soft_404`. For a soft 404 that `rot` found, its
          `rot_checks.reason`.
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - name: first_broken_at
        data_type: timestamp
        description: When its end was first found so, since it last answered well; in UTC.
      - {name: site, data_type: varchar, description: The site of the page that holds it.}
