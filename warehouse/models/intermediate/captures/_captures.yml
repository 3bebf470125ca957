models:
  - name: int_page_runs
    description: >
      One row per crawl, refresh or live search. The models of pages read this table and not all runs, so that they
      need not be built again after an estimate or a check.
    data_tests: [{has_key: {arguments: {columns: [run_id]}}}]
  - name: int_periods
    description: >
      One row per period, and one without a name for the latest state if no period holds that. A round's state is
      made of the rounds up to `last_round`, an imported period's of its own captures, and the latest of all captures.
    data_tests: [{has_key: {arguments: {columns: [period_number]}}}]
  - name: int_originals
    description: One row per revisit record whose original is held, in any file.
    data_tests: [{has_key: {arguments: {columns: [capture_id]}}}]
  - name: int_borrowed_bodies
    description: One row per revisit whose original is an HTML page at another URL, with that page's body.
    data_tests: [{has_key: {arguments: {columns: [capture_id]}}}]
  - name: int_borrowed_links
    description: One row per such revisit, with the links as they read at its own URL. Python, to parse the body.
    data_tests: [{has_key: {arguments: {columns: [capture_id]}}}]
  - name: int_captures
    description: >
      One row per capture, with its period, and with revisits resolved. `capture_number` rises with time. A capture
      `is_metadata_only` if its content is not held.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]
  - name: int_contents
    description: One row per capture of a page, with its visible text and its body.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]
  - name: int_inputs
    description: One row per input of this build.
    data_tests: [{has_key: {arguments: {columns: [kind, name]}}}]
  - name: int_size_limits
    description: One row per kind of content, with the bytes to which each page's is cut to fit in memory, if any.
    data_tests: [{has_key: {arguments: {columns: [name]}}}]
  - name: int_versions
    description: >
      One row per capture that holds a page's content, or is a 304 that vouches for it. `version_id` is the number of
      the first capture of that URL with the same title and text.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]

  - name: int_successes
    description: One row per successful capture, or per 304 with the size and format of the answer that it confirms.
