models:
  - name: format_profile
    description: >
      What do the captures hold, by their headers and by their content? One row per period, served type and format, of
      all its captures with status 200, on any host. A 304 counts as the answer that it confirms.
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: served_type, data_type: varchar, description: "{{ doc('served_type') }}"}
      - {name: detected_type, data_type: varchar, description: "{{ doc('detected_type') }}"}
      - {name: pronom_id, data_type: varchar, description: "{{ doc('pronom_id') }}"}
      - {name: format_name, data_type: varchar, description: "{{ doc('format_name') }}"}
      - {name: format_version, data_type: varchar, description: "{{ doc('format_version') }}"}
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
      - {name: bytes, data_type: bigint, description: The bytes of those whose size is known. NULL if that of none is.}
