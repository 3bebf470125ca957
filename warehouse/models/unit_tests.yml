unit_tests:
  - name: redirects_are_followed_to_their_end_and_loops_are_found
    model: int_redirect_ends
    given:
      - input: ref('int_states')
        format: csv
        rows: |
          period_number,key_id,redirect_key_id
          1,1,2
          1,2,3
          1,3,
          1,4,5
          1,5,6
          1,6,5
          2,1,2
    expect:
      rows:
        - {period_number: 1, key_id: 1, end_key_id: 3, is_loop: false}
        - {period_number: 1, key_id: 2, end_key_id: 3, is_loop: false}
        - {period_number: 1, key_id: 4, end_key_id: 4, is_loop: true}
        - {period_number: 1, key_id: 5, end_key_id: 5, is_loop: true}
        - {period_number: 1, key_id: 6, end_key_id: 6, is_loop: true}
        - {period_number: 2, key_id: 1, end_key_id: 2, is_loop: false}

  - name: only_firm_answers_are_dead_and_a_denied_name_needs_a_working_network
    model: int_answers
    given:
      - input: ref('int_captures')
        format: csv
        rows: |
          capture_number,run_id,kind,url,outcome,status,is_page
          1,up,content,u,ok,200,true
          2,up,content,u,error_status,410,false
          3,up,content,u,error_status,403,false
          4,up,content,u,error_status,429,false
          5,up,content,u,robots_disallowed,,false
          6,up,content,u,error_status,500,false
          7,up,content,u,timeout,,false
          8,up,content,u,tls_failure,,false
          9,up,content,u,no_such_host,,false
          10,offline,content,u,no_such_host,,false
          11,up,content,u,not_modified,304,false
          12,up,robots,u,error_status,404,false
      - input: ref('int_urls')
        rows:
          - {url: u, url_id: 1, key_id: 1}
    expect:
      format: csv
      rows: |
        capture_number,verdict,is_decisive
        1,alive,true
        2,dead,true
        3,blocked,false
        4,blocked,false
        5,blocked,false
        6,unknown,false
        7,unknown,false
        8,unknown,false
        9,dead,true
        10,unknown,false
        11,alive,false

  - name: a_page_outlives_a_passing_failure_and_a_round_that_skips_it_but_not_a_404
    model: int_states
    given:
      - {input: ref('int_soft_404s'), rows: []}
      - input: ref('int_periods')
        rows:
          - {period_number: 1, last_round: 1, is_latest: false}
          - {period_number: 2, last_round: 2, is_latest: false}
          - {period_number: 3, last_round: 3, is_latest: true}
      - input: ref('int_answers')
        format: csv
        rows: |
          capture_number,period_number,round,key_id,outcome,verdict,is_page,is_decisive,is_check,is_metadata_only
          1,1,1,1,ok,alive,true,true,true,false
          2,1,1,2,ok,alive,true,true,true,false
          3,1,1,3,ok,alive,true,true,true,false
          4,2,2,1,timeout,unknown,false,false,true,false
          5,2,2,2,error_status,dead,false,true,true,false
          6,3,3,2,ok,alive,true,true,true,false
    expect:
      format: csv
      rows: |
        period_number,key_id,is_page,verdict,checked_period
        1,1,true,alive,1
        1,2,true,alive,1
        1,3,true,alive,1
        2,1,true,unknown,2
        2,2,false,dead,2
        2,3,true,alive,1
        3,1,true,unknown,2
        3,2,true,alive,3
        3,3,true,alive,1

  - name: a_year_holds_only_itself_and_an_index_row_replaces_anything_but_content
    model: int_states
    given:
      - {input: ref('int_soft_404s'), rows: []}
      - input: ref('int_periods')
        rows:
          - {period_number: 1, is_latest: false}
          - {period_number: 2, is_latest: false}
          - {period_number: 3, is_latest: true}
      - input: ref('int_answers')
        format: csv
        rows: |
          capture_number,period_number,key_id,outcome,verdict,is_page,is_decisive,is_check,is_metadata_only
          1,1,1,ok,alive,true,true,true,false
          2,1,2,error_status,dead,false,true,true,false
          3,1,3,ok,alive,true,true,true,false
          4,2,1,error_status,dead,false,true,true,true
          5,2,2,ok,alive,true,true,true,true
    expect:
      format: csv
      rows: |
        period_number,key_id,deciding_capture,verdict
        1,1,1,alive
        1,2,2,dead
        1,3,3,alive
        2,1,4,dead
        2,2,5,alive
        3,1,1,alive
        3,2,5,alive
        3,3,3,alive

  - name: sectors_and_countries_follow_from_the_suffix
    model: int_hosts_classified
    given:
      - input: ref('sector_endings')
      - input: ref('int_hosts_ruled')
        format: csv
        rows: |
          host,suffix
          www.gov.uk,gov.uk
          tax.service.gov.uk,service.gov.uk
          www.impots.gouv.fr,gouv.fr
          www.kyoto-u.ac.jp,ac.jp
          www.anu.edu.au,edu.au
          www.statcan.gc.ca,gc.ca
          www.gov.si,si
          www.go.to,to
          lincoln.k12.or.us,k12.or.us
          www.army.mil,mil
          ann.blogspot.com,blogspot.com
          www.cern.ch,ch
          192.0.2.1,
    expect:
      format: csv
      rows: |
        host,sector,country
        www.gov.uk,government,GB
        tax.service.gov.uk,government,GB
        www.impots.gouv.fr,government,FR
        www.kyoto-u.ac.jp,academic,JP
        www.anu.edu.au,academic,AU
        www.statcan.gc.ca,government,CA
        www.gov.si,government,SI
        www.go.to,other,TO
        lincoln.k12.or.us,academic,US
        www.army.mil,military,US
        ann.blogspot.com,commercial,
        www.cern.ch,other,CH
        192.0.2.1,other,

  - name: unique_urls_fold_as_bray_did
    model: int_url_totals
    given:
      - input: ref('int_periods')
        rows: [{period_number: 1, last_round: 1, is_latest: true}]
      - {input: ref('int_url_periods'), rows: []}
      - input: ref('int_captures')
        rows:
          - {url: "http://a.example/x", address: 192.0.2.1, outcome: ok, round: 1, period_number: 1, capture_number: 1}
          - {url: "http://b.example/x", address: 192.0.2.1, outcome: ok, round: 1, period_number: 1, capture_number: 1}
      - input: ref('int_urls')
        format: csv
        rows: |
          url,scheme,host,is_in_scope,is_content,first_round,scope_round
          http://a.example/x,http,a.example,true,true,1,1
          http://a.example/x/,http,a.example,true,true,1,1
          http://a.example/x?y=/,http,a.example,true,true,1,1
          http://a.example:70/x,http,a.example,true,true,1,1
          http://b.example/x,http,b.example,true,true,1,1
          gopher://a.example/1,gopher,a.example,true,true,1,1
          gopher://a.example:70/1,gopher,a.example,true,true,1,1
          http://c.example/,http,c.example,false,true,1,1
    expect:
      rows:
        - {urls: 7, unique_urls: 5, unique_urls_by_address: 4, servers: 2, lycos_urls: 6}

  - name: a_site_changes_only_on_a_firm_check
    model: site_changes
    given:
      - input: ref('int_periods')
        format: csv
        rows: |
          period_number,period
          1,round 1
          2,round 2
          3,round 3
          4,round 4
          5,round 5
      - input: ref('int_sites')
        format: csv
        rows: |
          period_number,site,status,is_checked,is_in_scope
          1,a,live,true,true
          2,a,blocked,true,true
          3,a,parked,true,true
          4,a,parked,false,true
          5,a,live,true,true
          1,b,unknown,true,true
          2,b,live,true,true
          3,b,elsewhere,true,true
    expect:
      format: csv
      rows: |
        period_number,site,change
        1,a,new
        2,a,not_checked
        3,a,died
        4,a,not_checked
        5,a,revived
        1,b,not_checked
        2,b,new
        3,b,same
        4,b,not_checked
        5,b,not_checked
