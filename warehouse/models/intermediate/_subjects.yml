models:
  - name: int_site_samples
    description: One row per site, with a sample of its text and the subjects that `sites.csv` gives it.
  - name: int_site_subjects
    description: One row per site whose subject is given or can be told. Python, for sparse matrices.
