models:
  - name: estimates
    description: >
      How big is it? One row per run, method and quantity, with its 95% interval and its known bias, or the reason
      that it is withheld.
    data_tests:
      - has_key:
          arguments: {columns: [run_id, method, quantity]}
    columns:
      - name: run_id
        data_type: varchar
        description: The run, as in `runs`.
      - name: method
        data_type: varchar
        description: Capture-recapture by `chapman`, `lycos`, `chao` or `loglinear`; `ip_sample`; `walk`; or `page_sample`.
      - name: quantity
        data_type: varchar
        description: >
          What is counted: `urls`, `hosts`, `sites`, `pages`, `bytes`, `addresses` or `servers`; of the servers,
          `parked_servers`, `default_servers` and `closed_servers`; beside the addresses, `other_addresses` and
          `outage_addresses`; or, a page, `mean_bytes` and `mean_links`. A page sample gives `median_weight`,
          `mean_weight`, `mean_KIND_bytes`, `missed_pages`, and a mean and a share `pages_with_…` for `third_parties`,
          `scripted_words` and `scripted_links`.
      - name: estimate
        data_type: double
        description: The figure. NULL if it is withheld, or if a walk gives only `low`.
      - name: low
        data_type: double
        description: The low end of the 95% interval. For a lower bound, this is the figure to rely on.
      - name: high
        data_type: double
        description: The high end of the 95% interval. The truth may well lie above that of a lower bound.
      - name: observed
        data_type: double
        description: How many were in fact seen; for a mean, that of the pages walked or sampled.
      - name: sample_size
        data_type: double
        description: >
          The size of the sample: items in more than one list, pages of known size, addresses drawn, sites read,
          pages measured, or a walk's effective sample size.
      - name: standing
        data_type: varchar
        description: >
          `estimate` where the method's assumptions hold as far as can be told, else `lower_bound` or `withheld`.
      - name: caveat
        data_type: varchar
        description: What the figure assumes and which way it errs, or why it is withheld.
      - name: position
        data_type: integer
        description: Its place in its run. The first is the one to go by.
