exposures:
  - name: report
    label: The census report
    type: dashboard
    url: ../index.html
    description: Offline pages that answer a reader's questions, and the lists behind their counts.
    owner:
      name: webcensus
    depends_on:
      - ref('document_formats')
      - ref('document_states')
      - ref('documents')
      - ref('coverage')
      - ref('domain_shares')
      - ref('field_shares')
      - ref('fields_by_period')
      - ref('page_fields')
      - ref('doors')
      - ref('estimate_details')
      - ref('estimate_lists')
      - ref('estimates')
      - ref('findings')
      - ref('finding_pages')
      - ref('formats_by_period')
      - ref('html_sincerity')
      - ref('import_skips')
      - ref('imports')
      - ref('media_types')
      - ref('page_changes')
      - ref('page_changes_by_period')
      - ref('page_charsets')
      - ref('page_depths')
      - ref('host_platforms')
      - ref('host_security')
      - ref('hosts')
      - ref('page_images')
      - ref('page_languages')
      - ref('detected_languages')
      - ref('page_dates')
      - ref('page_links')
      - ref('page_sizes')
      - ref('periods')
      - ref('provenance')
      - ref('mementos')
      - ref('rot_by_year')
      - ref('rot_checks')
      - ref('rot_half_lives')
      - ref('rot_rounds')
      - ref('rot_survival')
      - ref('runs')
      - ref('server_software')
      - ref('site_bowtie')
      - ref('site_changes')
      - ref('site_degrees')
      - ref('site_links')
      - ref('site_luminosity')
      - ref('site_rankings')
      - ref('site_sectors')
      - ref('site_statuses')
      - ref('site_visibility')
      - ref('sites')
      - ref('statistics')
      - ref('statistics_by_period')
      - ref('traps')
      - ref('uncounted_urls')
      - ref('unread')
      - ref('unread_urls')
      - ref('url_extensions')
      - ref('url_outcomes')
      - ref('url_schemes')
      - ref('urls')
  - name: atlas
    label: The atlas
    type: dashboard
    url: ../atlas.html
    description: The sites as Bray's landscape of ziggurats, in one offline page.
    owner:
      name: webcensus
    depends_on:
      - ref('site_links')
      - ref('site_positions')
      - ref('sites')
