models:
  - name: provenance
    description: One row per input of this build.
    data_tests:
      - has_key:
          arguments: {columns: [kind, name]}
    columns:
      - name: kind
        data_type: varchar
        description: >
          `part`, `file`, `option`, `suffix_list` or `program`.
      - name: name
        data_type: varchar
        description: The path within the census, or the input's name.
      - name: version
        data_type: varchar
        description: A file's SHA-256, an option's value as JSON, the suffix list's date, or a version.
