unit_tests:
  - name: a_certificates_fault_is_the_latest_and_http_is_judged_by_the_home_page_first
    model: int_host_connections
    given:
      - input: ref('int_captures')
        format: sql
        rows: |
          select
              *, true as is_requested, 'content' as kind, true as has_certificate, 'p' as part,
              capture_number as part_row, '2020-01-01'::timestamp + to_days(capture_number) as fetched_at
          from (values
              (1, 1, 'https://renewed/', 'tls_failure', null, 'certificate verify failed: certificate has expired', null),
              (2, 2, 'https://renewed/', 'ok', 200, null, null),
              (3, 2, 'https://renewed/', 'timeout', null, null, null),
              (4, 1, 'https://again/', 'tls_failure', null, 'certificate verify failed: certificate has expired', null),
              (5, 2, 'https://again/', 'ok', 200, null, null),
              (6, 3, 'https://again/', 'tls_failure', null, 'certificate verify failed: certificate has expired', null),
              (7, 4, 'https://again/', 'tls_failure', null, 'certificate verify failed: certificate has expired', null),
              (8, 1, 'https://ports/', 'ok', 200, 'the server left out its intermediate certificate', null),
              (9, 1, 'https://ports:8443/', 'tls_failure', null, 'certificate verify failed: self-signed', null),
              (10, 1, 'https://name/', 'tls_failure', null, 'certificate verify failed: Hostname mismatch', null),
              (11, 1, 'http://home/', 'redirect', 301, null, 'https://home/'),
              (12, 1, 'http://home/old', 'ok', 200, null, null),
              (13, 1, 'http://detour/', 'redirect', 301, null, 'http://home/'),
              (14, 1, 'http://closed/', 'error_status', 403, null, null)
          ) as captures (capture_number, round, url, outcome, status, detail, redirect_to)
      - input: ref('int_urls')
        format: csv
        rows: |
          url,host
          https://renewed/,renewed
          https://again/,again
          https://ports/,ports
          https://ports:8443/,ports
          https://name/,name
          http://home/,home
          http://home/old,home
          http://detour/,detour
          http://closed/,closed
      - input: ref('stg_raw__probes')
        rows:
          - {url: "http://renewed/robots.txt", kind: https_check, outcome: error_status, status: 404}
          - {url: "http://again/robots.txt", kind: https_check, outcome: refused}
    expect:
      format: csv
      rows: |
        host,certificate_fault,certificate_fault_first_at,redirects_to_https
        renewed,,2020-01-03,false
        again,expired,2020-01-07,
        ports,missing_intermediate,2020-01-09,
        name,wrong_name,2020-01-11,
        home,,,true
        detour,,,true
