models:
  - name: fetches
    description: >
      One row per request or archived capture, each redirect hop apart, and one per URL that a rule or a cap kept
      from being requested.
    data_tests:
      - has_key:
          arguments: {columns: [capture_id]}
    columns:
      - name: capture_id
        data_type: varchar
        description: The row's id in `raw/`.
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - name: run_id
        data_type: varchar
        description: The run that made it.
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - name: kind
        data_type: varchar
        description: >
          `content`, `robots`, `sitemap`, `timemap`, `resource`, a CDX server's `index`, `soft_404_check`,
          `https_check`, or a `sitemap_guess` that found none.
      - name: fetched_at
        data_type: timestamp
        description: When the request began, or the archive says it did, in UTC.
      - name: is_requested
        data_type: boolean
        description: False if nothing was sent for this URL.
      - {name: outcome, data_type: varchar, description: "{{ doc('outcome') }}"}
      - name: detail
        data_type: varchar
        description: The cause of a failure, in the words of the system or of the guard.
      - {name: status, data_type: integer, description: "{{ doc('http_status') }}"}
      - name: redirect_to
        data_type: varchar
        description: Where a redirect points.
      - {name: media_type, data_type: varchar, description: "{{ doc('media_type') }}"}
      - {name: served_type, data_type: varchar, description: "{{ doc('served_type') }}"}
      - {name: detected_type, data_type: varchar, description: "{{ doc('detected_type') }}"}
      - {name: pronom_id, data_type: varchar, description: "{{ doc('pronom_id') }}"}
      - {name: format_name, data_type: varchar, description: "{{ doc('format_name') }}"}
      - {name: format_version, data_type: varchar, description: "{{ doc('format_version') }}"}
      - name: bytes
        data_type: bigint
        description: >
          The size of the body with codings undone; for one that was not downloaded, the size that the server
          declared.
      - name: seconds
        data_type: double
        description: How long the request took.
      - name: address
        data_type: varchar
        description: The IP address connected to. NULL through a proxy.
      - name: server
        data_type: varchar
        description: The Server header.
      - name: is_indexed
        data_type: boolean
        description: Whether it is known only from an index, a WAT or a WET, which hold no body.
      - name: is_revisit
        data_type: boolean
        description: >
          Whether an archive stored it as a repeat of another capture. If the census does not hold that one, the
          outcome is `unresolved_revisit`.
      - name: version_id
        data_type: integer
        description: The row of `page_versions` that it holds or vouches for. NULL if it is no page, or only in an index.
      - name: archive_file
        data_type: varchar
        description: >
          The WARC or ARC that holds it: an imported file, the file that an index names, or one in the census's
          `warc/`. Inside a WACZ, the member's name follows that of the file.
      - name: archive_offset
        data_type: bigint
        description: >
          The byte of that file at which its record begins. NULL in a file that was packed as a whole, where there
          is no such byte.
      - name: record_id
        data_type: varchar
        description: The WARC-Record-ID of its record, without the angle brackets.
      - name: digest
        data_type: varchar
        description: >
          The archive's digest of the body as it was sent, in base 32; SHA-1 as a rule. A revisit has its
          original's. NULL for a live answer that was not written to a WARC.
