models:
  - name: revisits
    description: One row per counted page that a refresh has checked or found, for its latest check.
    data_tests:
      - has_key:
          arguments: {columns: [url]}
    columns:
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - name: checked_at
        data_type: timestamp
        description: When, in UTC.
      - name: change
        data_type: varchar
        description: >
          `new`, `gone` (also if it became a soft 404), `changed` (any byte differs), `unchanged`, or `unknown` (no
          usable answer, or read in a browser in only one of the two periods; the page is kept).
      - name: is_text_changed
        data_type: boolean
        description: Whether the title or the visible text differs. NULL if the page is new, gone or unknown.
      - name: is_content_changed
        data_type: boolean
        description: >
          Whether the title or the main text differs, apart from changes that many pages of its host share. NULL if the
          page is new, gone or unknown.
      - {name: outcome, data_type: varchar, description: "{{ doc('outcome') }}"}
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
