models:
  - name: int_site_samples
    description: One row per page in the sample of a site's text, with its title and an excerpt.
  - name: int_site_subjects
    description: One row per site whose subject is given or can be told. Python, for sparse matrices.
