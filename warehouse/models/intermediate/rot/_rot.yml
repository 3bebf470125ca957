models:
  - name: int_rot_answers
    description: One row per round and member of its panel that was checked, with how the check ended.
    data_tests: [{has_key: {arguments: {columns: [check_number]}}}]
  - name: int_rot_pairs
    description: One row per check, with the old page, the new one and what a sibling URL gave.
    data_tests: [{has_key: {arguments: {columns: [check_number]}}}]
  - name: int_rot_readings
    description: One row per check, with how those pages compare. Python, for ssdeep and main texts.
    data_tests: [{has_key: {arguments: {columns: [check_number]}}}]
  - name: int_rot_signs
    description: One row per check, with the signs that an answer is not the page.
    data_tests: [{has_key: {arguments: {columns: [check_number]}}}]
  - name: int_rot_verdicts
    description: One row per check, with the study's outcome and our verdict.
    data_tests: [{has_key: {arguments: {columns: [check_number]}}}]
  - name: int_rot_standing
    description: One row per page of the census that no check has found lost since it was captured.
    data_tests: [{has_key: {arguments: {columns: [capture_number]}}}]
  - name: int_rot_found
    description: One row per lost capture and standing page that holds its content. Python, for the index.
    data_tests: [{has_key: {arguments: {columns: [old_capture, found_capture]}}}]
  - name: int_rot_lives
    description: One row per panel and dated URL, with the ages between which it died.
    data_tests: [{has_key: {arguments: {columns: [panel, url, seen_at]}}}]
  - name: int_rot_survival
    description: One row per panel and kind of page, with its curve and half-life. Python, for Turnbull's estimate.
    data_tests: [{has_key: {arguments: {columns: [panel, kind]}}}]
  - name: int_link_checks
    description: One row per outbound link that was checked, as it last fared, and what that shows of its host.
    data_tests: [{has_key: {arguments: {columns: [key_id]}}}]
