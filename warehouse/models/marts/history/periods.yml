models:
  - name: periods
    description: One row per period.
    data_tests:
      - has_key:
          arguments: {columns: [period]}
    columns:
      - {name: period, data_type: varchar, description: "{{ doc('period') }}"}
      - {name: period_number, data_type: integer, description: "{{ doc('period_number') }}"}
      - {name: year, data_type: integer, description: The year of imported captures. NULL for a round.}
      - name: previous_number
        data_type: integer
        description: The imported period or the round that it is compared with.
      - name: started_at
        data_type: timestamp
        description: When its first run started or its first capture was made, in UTC.
      - name: ended_at
        data_type: timestamp
        description: When its last run ended or its last capture was made, in UTC.
      - name: is_finished
        data_type: boolean
        description: Whether every URL in it has had a try. NULL for an imported period.
      - {name: captures, data_type: bigint, description: "Its own captures or requests, on any host."}
      - name: captures_without_content
        data_type: bigint
        description: Those known only from an index, or from a revisit whose original is not held.
      - name: bytes
        data_type: bigint
        description: >
          The size of its successful answers, as far as known; a revisit or a 304 has its original's. NULL if none is.
