models:
  - name: estimate_lists
    description: >
      One row per list that `estimate` compared, with what was dropped from it, its coverage and what it alone
      adds.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, list_number]}
    columns:
      - name: run_id
        data_type: varchar
        description: The run, as in `runs`.
      - name: list_number
        data_type: integer
        description: Its place on the command line, from 1.
      - name: list
        data_type: varchar
        description: The name of the file or the census folder.
      - name: is_uniform
        data_type: boolean
        description: Whether it was declared a uniform sample, or is a walk's.
      - name: unusable_lines
        data_type: bigint
        description: Lines that held no URL or host name.
      - name: entries
        data_type: bigint
        description: Its distinct URLs or hosts, as written.
      - name: dropped_by_within
        data_type: bigint
        description: Entries outside the population that `--within` names.
      - name: dropped_by_lycos
        data_type: bigint
        description: Of the other entries, those that `--lycos` leaves out.
      - name: items
        data_type: bigint
        description: The distinct URLs, hosts or sites that remain once spellings are folded.
      - name: items_alone
        data_type: bigint
        description: Items that no other list holds.
      - name: coverage
        data_type: double
        description: >
          Its items as a share of the run's first estimate. Too high where that is a lower bound; NULL where it is
          withheld.
      - name: coverage_low
        data_type: double
        description: The same, of the high end of the interval.
      - name: coverage_high
        data_type: double
        description: The same, of the low end of the interval.
