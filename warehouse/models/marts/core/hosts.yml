models:
  - name: hosts
    description: One row per host that a known URL names.
    data_tests:
      - has_key:
          arguments: {columns: [host]}
    columns:
      - {name: host, data_type: varchar, description: "{{ doc('host') }}"}
      - name: site
        data_type: varchar
        description: Its site. A `sites.csv` line with a path may give some of its URLs to another.
      - name: site_1996
        data_type: varchar
        description: Its site by Bray's rule.
      - name: registrable_domain
        data_type: varchar
        description: Its site by the Public Suffix List.
      - {name: suffix, data_type: varchar, description: "{{ doc('suffix') }}"}
      - {name: sector, data_type: varchar, description: "{{ doc('sector') }}"}
      - {name: country, data_type: varchar, description: "{{ doc('country') }}"}
      - {name: is_in_scope, data_type: boolean, description: "{{ doc('is_in_scope') }}"}
      - name: urls
        data_type: bigint
        description: Known URLs on it.
      - {name: pages, data_type: bigint, description: "{{ doc('site_pages') }}"}
      - {name: page_urls, data_type: bigint, description: "{{ doc('page_urls') }}"}
      - {name: status, data_type: varchar, description: "{{ doc('site_status') }}"}
      - {name: status_at, data_type: timestamp, description: "{{ doc('status_at') }}"}
      - name: final_host
        data_type: varchar
        description: >
          The host where its home page, or else another of its URLs, ends. NULL unless it is live, archived,
          parked or elsewhere.
      - name: last_alive_at
        data_type: timestamp
        description: When it last answered with a success, in UTC.
      - name: last_modified_at
        data_type: timestamp
        description: >
          When its content last changed, in UTC: the latest date that one of its pages gives, or the latest time that a
          page's main text was found changed. NULL if there is neither.
      - name: platform
        data_type: varchar
        description: >
          What it is made with, such as `WordPress`, by model-labelled signs and those of the census's `platforms.csv`.
          NULL where unsure.
      - {name: generator, data_type: varchar, description: "The `generator` meta tag of its home page, as written."}
      - name: certificate_issuer
        data_type: varchar
        description: Who issued the certificate that it last showed, whether or not that passed.
      - {name: certificate_starts_at, data_type: timestamp, description: "When that certificate became valid, in UTC."}
      - name: certificate_expires_at
        data_type: timestamp
        description: When that certificate expires, in UTC. NULL if none was landed, as in an archive.
      - name: certificate_fault
        data_type: varchar
        description: >
          `expired`, `not_yet_valid`, `wrong_name`, `self_signed`, `untrusted`, or `missing_intermediate` if it passed
          only once the crawler had fetched one. NULL if it passed, or was never checked.
      - name: certificate_seen_at
        data_type: timestamp
        description: When a crawl last checked its certificate, in UTC. NULL if none did.
      - name: redirects_to_https
        data_type: boolean
        description: >
          Whether a request over plain http is sent on to https: that for its home page, or else for another URL or
          robots.txt. NULL if none was answered.
      - name: has_hsts
        data_type: boolean
        description: Whether it tells browsers to use only https. NULL if no headers were seen over https.
      - {name: hsts_seconds, data_type: bigint, description: "For how long. 0 without a valid header."}
      - name: has_csp
        data_type: boolean
        description: >
          Whether its home page has a `Content-Security-Policy` header. This and the next four are NULL if no page's
          headers were seen.
      - name: has_frame_protection
        data_type: boolean
        description: Whether `frame-ancestors` or `X-Frame-Options` limits who may show that page in a frame.
      - {name: has_nosniff, data_type: boolean, description: "Whether it has `X-Content-Type-Options: nosniff`."}
      - {name: has_referrer_policy, data_type: boolean, description: Whether it has a valid `Referrer-Policy` header.}
      - {name: has_permissions_policy, data_type: boolean, description: Whether it has a `Permissions-Policy` header.}
      - {name: headers_seen_at, data_type: timestamp, description: "When those headers were sent, in UTC."}
