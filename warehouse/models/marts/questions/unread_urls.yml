models:
  - name: unread_urls
    description: >
      What was left unread, and why? One row per reason, of the known URLs in scope that went unread or cut
      short.
    data_tests:
      - adds_up:
          arguments: {to: unread_urls}
    columns:
      - name: reason
        data_type: varchar
        description: The URL's last outcome, `site_cap` or `not_yet_fetched`.
      - name: sites
        data_type: bigint
        description: Sites with such URLs.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
