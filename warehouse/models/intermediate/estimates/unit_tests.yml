unit_tests:
  - name: a_list_counts_only_what_may_be_a_page_in_scope_and_unread_urls_meet_their_own_form
    model: int_coverage_counts
    given:
      - {input: ref('int_periods'), rows: [{period_number: 1}]}
      - input: ref('int_sites')
        rows: [{period_number: 1, site: a, is_in_scope: true, is_complete: false, pages: 2, page_urls: 3}]
      - input: ref('int_urls')
        format: csv
        rows: |
          url_id,url,path,site,is_in_scope
          1,http://a/,/,a,true
          2,http://a/page,/page,a,true
          3,http://a/copy,/copy,a,true
          4,http://a/dead,/dead,a,true
      - input: ref('int_states')
        format: csv
        rows: |
          period_number,key_id,verdict
          1,1,alive
          1,2,alive
          1,3,alive
          1,4,dead
      - input: ref('int_judged_pages')
        format: csv
        rows: |
          period_number,key_id,counted_key_id,is_counted,is_in_scope,site,url,path
          1,1,1,true,true,a,http://a/,/
          1,2,2,true,true,a,http://a/page,/page
          1,3,2,false,true,a,http://a/copy,/copy
      - input: ref('int_unread')
        format: sql
        rows: |
          select
              1 as period_number, 'a' as site, reason, cause,
              map([md5_number_lower(' false') % 256], [5]) as new_urls_by_form
          from (values ('site_cap', 'cap'), ('segment_cap', 'cap'), ('timeout', 'failing_link')) as u (reason, cause)
      - input: ref('stg_raw__runs')
        format: sql
        rows: |
          select 'crawl' as run_id, 'crawl' as kind, 'finished' as ending, '{}' as options, now() as started_at
          union all
          select 'e', 'estimate', 'finished', '{"unit": "url", "lists": [
              {"name": "sample", "is_uniform": true, "origins": []},
              {"name": "itself", "is_uniform": false, "origins": ["crawl"]},
              {"name": "seeds", "is_uniform": false, "origins": []}]}', now()
      - input: ref('stg_raw__listed')
        format: csv
        rows: |
          run_id,list_number,url,url_key,host
          e,1,https://a/page/,a/page,a
          e,1,http://a/copy,a/copy,a
          e,1,http://a/dead,a/dead,a
          e,1,http://a/logout,a/logout,a
          e,1,http://a/unknown,a/unknown,a
          e,1,http://b/outside,b/outside,b
          e,2,http://a/page,a/page,a
          e,3,http://a/,a,a
      - input: ref('int_listed_sites')
        format: sql
        rows: select * from (values ('a', 'a', ['/']), ('b', 'b', [])) as sites (host, site, scope_prefixes)
      - {input: ref('stg_raw__seeds'), rows: [{url: "http://a/"}]}
      - {input: ref('int_links_counted'), rows: []}
      - {input: ref('int_redirect_ends'), rows: []}
      - {input: ref('int_depths'), rows: []}
      - {input: ref('int_archived_hosts'), rows: []}
      - {input: ref('int_hosts_ruled'), rows: []}
      - {input: ref('int_walk_steps'), rows: []}
      - input: ref('int_estimates')
        rows: [{run_id: s, method: page_sample, quantity: missed_pages, low: 7.5, sample_size: 2}]
    expect:
      rows:
        - {basis: held, source: "", counts: "[2]"}
        - {basis: unread_urls, source: "", counts: "[2, 4, 5]"}
        - {basis: random_sample, source: e 1 sample, counts: "[1, 1, 1]"}
        - {basis: page_sample, source: "", counts: "[9, 2]"}
