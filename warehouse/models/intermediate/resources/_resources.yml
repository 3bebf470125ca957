models:
  - name: int_embeds
    description: One row per page of the latest period and resource that its HTML names.
    data_tests: [{has_key: {arguments: {columns: [capture_number, url]}}}]
  - name: int_resource_answers
    description: >
      What is known of each resource at the end of its redirects: one row for live pages, and for archived pages one
      per capture, with the span of time in which that is the nearest. `resources` is what a style sheet names.
    data_tests: [{has_key: {arguments: {columns: [url, is_archived, nearest_from]}}}]
  - name: int_resource_hosts
    description: One row per host of a resource or of a sampled page, with its site.
    data_tests: [{has_key: {arguments: {columns: [host]}}}]
