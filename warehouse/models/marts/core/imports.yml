models:
  - name: imports
    description: >
      One row per imported file and set of filters, with its record counts: `records_read` is `imported` plus `skipped`.
    columns:
      - {name: file, data_type: varchar, description: "{{ doc('import_file') }}"}
      - {name: sha256, data_type: varchar, description: "{{ doc('import_sha256') }}"}
      - {name: filters, data_type: varchar, description: "{{ doc('import_filters') }}"}
      - name: format
        data_type: varchar
        description: >
          `warc`, `arc`, `wat`, `wet`, `cdx` (CDXJ and JSON too), `parquet`, or `census` for
          what another census had crawled itself.
      - {name: bytes, data_type: bigint, description: The file's size.}
      - {name: run_id, data_type: varchar, description: The last run that worked on it.}
      - {name: records_read, data_type: bigint, description: "Records, index lines and damaged stretches met."}
      - name: imported
        data_type: bigint
        description: Records that became captures. A capture that two files hold is one row of `fetches`.
      - {name: skipped, data_type: bigint, description: Records that did not; `import_skips` says why.}
      - {name: damaged, data_type: bigint, description: Those of the skipped that were damaged.}
      - {name: is_finished, data_type: boolean, description: False if the import was stopped before the file's end.}
  - name: import_skips
    description: One row per imported file and reason for skipping records, and one for each damaged record.
    columns:
      - {name: file, data_type: varchar, description: "{{ doc('import_file') }}"}
      - {name: sha256, data_type: varchar, description: "{{ doc('import_sha256') }}"}
      - {name: filters, data_type: varchar, description: "{{ doc('import_filters') }}"}
      - name: reason
        data_type: varchar
        description: >
          `bookkeeping`, `other_scheme`, `other_method`, `derived`, `empty`, `outside_suffix`, `outside_dates` or
          `damaged`.
      - {name: records, data_type: bigint, description: How many.}
      - name: file_offset
        data_type: bigint
        description: Where a damaged record begins, in bytes. In a gzipped file, where its gzip member does.
      - {name: detail, data_type: varchar, description: What is wrong with a damaged record.}
