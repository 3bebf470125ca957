models:
  - name: estimate_details
    description: >
      One row per figure behind an estimate: each pair of lists, each log-linear model compared, the capped and
      largest sites of an address sample, a walk's checks and shares by domain, and a page sample's commonest third
      parties. Read them with the caveats in `estimates`.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, position]}
    columns:
      - name: run_id
        data_type: varchar
        description: The run, as in `runs`.
      - name: method
        data_type: varchar
        description: As in `estimates`.
      - name: quantity
        data_type: varchar
        description: As in `estimates`, or `capped_sites`, `share`, `domain_share`, `third_party_share` or `ratio`.
      - name: subject
        data_type: varchar
        description: >
          The pair, the model, the domain, the third party or the check. Each step of a model adds one term to those
          before.
      - name: estimate
        data_type: double
        description: The figure. NULL if it cannot be given, or is only observed.
      - name: low
        data_type: double
        description: The low end of its 95% interval.
      - name: high
        data_type: double
        description: The high end of its 95% interval.
      - name: observed
        data_type: double
        description: What was in fact seen, such as the value of a check or the share of the pages walked.
      - name: sample_size
        data_type: double
        description: The size of its sample; for a pair of lists, their overlap.
      - name: position
        data_type: integer
        description: Its place in its run.
