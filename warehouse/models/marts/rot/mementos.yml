models:
  - name: mementos
    description: >
      One row per round, URL and archive named with `--memento`.
    columns:
      - {name: panel, data_type: varchar, description: "{{ doc('rot_panel') }}"}
      - {name: round, data_type: integer, description: "{{ doc('rot_round') }}"}
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: archive, data_type: varchar, description: "The TimeMap URL that was named."}
      - name: copies
        data_type: bigint
        description: >
          How many copies it holds. NULL if it gave no usable answer.
      - {name: first_copy_at, data_type: timestamp, description: "Its first copy, in UTC."}
      - {name: last_copy_at, data_type: timestamp, description: "Its last copy, in UTC."}
