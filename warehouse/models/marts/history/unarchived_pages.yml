models:
  - name: unarchived_pages
    description: >
      What did the archives miss? One row per page in scope that the census crawled, and of which no imported archive or
      index has a good capture, under its own URL or that of a copy that was crawled too. `http` or `https`, `www.` and
      final slashes make no difference. Empty until something has been imported.
    columns:
      - {name: url, data_type: varchar, description: "{{ doc('url') }}"}
      - {name: site, data_type: varchar, description: "{{ doc('site') }}"}
