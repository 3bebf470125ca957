models:
  - name: unread
    description: One row per known URL in scope that went unread or was cut short. `unread_urls` counts them.
    columns:
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: site, data_type: varchar, description: "Its site; for a sitemap, the site that names it."}
      - name: reason
        data_type: varchar
        description: The URL's last outcome, `site_cap`, `not_yet_fetched` or `not_in_archive`.
