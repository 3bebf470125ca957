models:
  - name: doors
    description: >
      How many doors lead to the hidden web? One row per kind of door, of the HTML pages in scope or of the
      URLs tried there.
    columns:
      - name: door
        data_type: varchar
        description: The kind of door. One page may be two kinds.
      - {name: count, data_type: bigint, description: "{{ doc('count') }}"}
      - {name: denominator, data_type: bigint, description: "{{ doc('denominator') }}"}
      - {name: share, data_type: double, description: "{{ doc('share') }}"}
