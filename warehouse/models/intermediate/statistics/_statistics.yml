models:
  - name: int_url_totals
    description: One row per period, with the counts of URLs in scope under Bray's and Lycos's definitions.
    data_tests: [{has_key: {arguments: {columns: [period_number]}}}]
  - name: int_totals
    description: One row per period and total. The seed `figures` says which total is divided by which.
    data_tests: [{has_key: {arguments: {columns: [period_number, total]}}}]
  - name: int_statistics
    description: One row per period and headline figure.
    data_tests: [{has_key: {arguments: {columns: [period_number, name]}}}]
  - name: int_formats
    description: One row per period and media type.
    data_tests: [{has_key: {arguments: {columns: [period_number, media_type]}}}]
