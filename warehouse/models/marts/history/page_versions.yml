models:
  - name: page_versions
    description: >
      One row per URL and distinct content, which is its title and visible text, whenever it was captured and whatever
      became of the URL. A page that returns to an earlier text has that version again. This is a view of
      `stored_versions` and `pages`.
    columns: &columns
      - {name: version_id, data_type: integer, description: "{{ doc('version_id') }}"}
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
      - {name: first_captured_at, data_type: timestamp, description: "When it was first captured, in UTC."}
      - name: last_captured_at
        data_type: timestamp
        description: When it was last captured, or a revisit or a 304 vouched for it, in UTC.
      - {name: captures, data_type: bigint, description: "Its rows in `fetches`."}
      - {name: is_current, data_type: boolean, description: "Whether it is the one that `pages` shows."}
      - name: uncounted_reason
        data_type: varchar
        description: As in `pages`, in the last period that it lasted to the end of. NULL if it counted.
      - {name: is_noindex, data_type: boolean, description: Whether it asked not to be indexed.}
      - {name: is_truncated, data_type: boolean, description: Whether only its start is held.}
      - {name: media_type, data_type: varchar, description: "{{ doc('media_type') }}"}
      - {name: language, data_type: varchar, description: The language that it declares.}
      - {name: detected_language, data_type: varchar, description: The language of its text.}
      - {name: bytes, data_type: bigint, description: "The size of the body, with codings undone."}
      - {name: words, data_type: integer, description: Tokens of the title and the visible text that begin with a letter.}
      - {name: title, data_type: varchar, description: The document's title.}
      - name: text
        data_type: varchar
        description: The visible text. `stored_versions` leaves it out where `is_current`, since `pages` has it.
  - name: stored_versions
    description: The rows of `page_versions`, less the texts that `pages` holds.
    data_tests:
      - has_key:
          arguments: {columns: [version_id]}
    columns: *columns
