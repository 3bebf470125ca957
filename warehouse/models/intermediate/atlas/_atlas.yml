models:
  - name: int_site_nodes
    description: One row per site, numbered for the graph.
    data_tests: [{has_key: {arguments: {columns: [id]}}}]
  - name: int_site_edges
    description: One row per edge of the site graph.
    data_tests: [{has_key: {arguments: {columns: [source, target]}}}]
  - name: int_site_graph
    description: One row per site, with PageRank and its part of the bow tie. Python, for sparse matrices.
    data_tests: [{has_key: {arguments: {columns: [id]}}}]
  - name: int_site_samples
    description: One row per page in the sample of a site's text, with its title and an excerpt.
    data_tests: [{has_key: {arguments: {columns: [url]}}}]
  - name: int_site_subjects
    description: One row per site whose subject is given or can be told. Python, for sparse matrices.
    data_tests: [{has_key: {arguments: {columns: [id]}}}]
