models:
  - name: int_soft_404_suspects
    description: >
      One row per capture of a page and answer to a made-up URL that it resembles, and one without such an answer if
      its title holds bad news and its host was not checked.
    data_tests: [{has_key: {arguments: {columns: [capture_number, "coalesce(made_up_url, '')"]}}}]
  - name: int_soft_404s
    description: One row per capture of an error page that was sent as a success. Python, to compare texts.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]
  - name: int_page_roles
    description: >
      One row per period and page, with any reason not to count it other than being a copy, and the key that it shares
      with other spellings of its URL.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_copy_pairs
    description: >
      One row per period and pair of pages that may be one. The `evidence` is `certain`, or else a `spelling` or a
      `canonical` link that their texts must bear out.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id, other_key_id, evidence, capture_number]}}}]
  - name: int_copy_groups
    description: One row per period and page that has a copy or is one. Python, to compare texts and join the pairs.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_page_counts
    description: >
      One row per period and page, with whether it counts. `counted_key_id` is itself, or the page that it is a copy
      of, or else NULL.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
  - name: int_judged_pages
    description: The rows of `int_pages`, with whether each counts.
    data_tests: [{has_key: {arguments: {columns: [period_number, key_id]}}}]
