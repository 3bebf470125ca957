unit_tests:
  - name: a_trap_comes_before_a_soft_404_and_that_before_machinery_which_a_seed_or_a_sitemap_overrules
    model: int_page_roles
    given:
      - input: ref('int_pages')
        format: csv
        rows: |
          period_number,key_id,site,host,url,path,is_read,is_soft_404,is_noindex,has_password_field
          1,1,a,a,http://a/,/,true,false,false,false
          1,2,a,a,http://a/cart?1,/cart,true,true,false,false
          1,3,a,a,http://a/cart?2,/cart,true,true,false,false
          1,4,a,a,http://a/cart?3,/cart,false,false,false,
          1,5,a,a,http://a/login,/login,true,false,true,true
          1,6,a,a,http://a/checkout,/checkout,true,false,false,false
          1,7,a,a,http://a/x?sort=up,/x,true,false,true,false
          1,8,a,a,http://a/y?sort=up,/y,true,false,false,true
          1,9,a,a,http://a/draft,/draft,true,false,true,false
          1,10,a,a,http://a/logout,/logout,true,false,false,false
          2,1,a,a,http://a/,/,true,false,true,false
          2,7,a,a,http://a/x?sort=up,/x,true,false,true,true
      - input: ref('int_seed_ends')
        rows: [{period_number: 1, end_key_id: 5}]
      - input: ref('int_links_counted')
        rows: [{key_id: 6, relation: mapped}, {key_id: 4, relation: link}]
      - input: ref('int_trap_fillings')
        rows: [{key_id: 2}]
    expect:
      format: csv
      rows: |
        period_number,key_id,uncounted_reason
        1,1,
        1,2,trap
        1,3,soft_404
        1,4,utility
        1,5,
        1,6,
        1,7,utility
        1,8,
        1,9,
        1,10,utility
        2,1,
        2,7,

  - name: pages_are_paired_within_a_site_by_their_content_and_those_from_an_index_by_their_url
    model: int_copy_pairs
    given:
      - input: ref('int_pages')
        format: csv
        rows: |
          period_number,key_id,site,url,is_read,words,scripts,is_truncated,text_hash,body_hash
          1,1,a,1,true,9,0,false,text,x
          1,2,a,2,true,9,0,false,text,y
          1,3,b,3,true,9,0,false,text,x
          1,4,a,4,true,9,0,true,text,x
          1,5,a,5,true,9,0,false,text,x
          1,6,a,6,true,0,1,false,none,shell
          1,7,a,7,true,0,1,false,none,shell
          1,8,a,8,true,0,1,false,none,other
          1,9,a,9,true,0,0,false,none,blank
          1,10,a,10,true,0,0,false,none,blank
          1,11,a,0,false,,,false,,
          1,12,a,12,false,,,false,,
          2,2,a,2,true,9,0,false,text,y
      - input: ref('int_page_roles')
        format: csv
        rows: |
          period_number,key_id,spelling,uncounted_reason
          1,1,1,
          1,2,2,
          1,3,3,
          1,4,4,
          1,5,5,utility
          1,6,6,
          1,7,7,
          1,8,8,
          1,9,9,
          1,10,10,
          1,11,1,
          1,12,12,
          2,2,2,
      - input: ref('int_contents')
        rows: []
    expect:
      format: csv
      rows: |
        period_number,key_id,other_key_id,evidence
        1,2,1,certain
        1,7,6,certain
        1,11,1,certain

  - name: of_copies_the_canonical_counts_or_else_https_then_no_query_then_the_shortest
    model: int_page_counts
    given:
      - input: ref('int_pages')
        format: csv
        rows: |
          period_number,key_id,url,scheme,canonical_url,is_read
          1,1,https://a/,https,http://a/long,true
          1,2,http://a/long,http,,true
          1,3,http://b/,http,http://elsewhere/,true
          1,4,https://b/?q,https,,true
          1,5,https://b/longer,https,,true
          1,6,https://b/long,https,,true
          1,7,https://b/,https,,false
      - input: ref('int_page_roles')
        format: csv
        rows: |
          period_number,key_id,uncounted_reason
          1,1,
          1,2,
          1,3,
          1,4,
          1,5,
          1,6,
          1,7,
          1,8,
          1,9,trap
      - input: ref('int_copy_groups')
        format: csv
        rows: |
          period_number,key_id,group_number
          1,1,0
          1,2,0
          1,3,1
          1,4,1
          1,5,1
          1,6,1
          1,7,1
    expect:
      format: csv
      rows: |
        key_id,is_counted,uncounted_reason,counted_key_id
        1,false,copy,2
        2,true,,2
        3,false,copy,6
        4,false,copy,6
        5,false,copy,6
        6,true,,6
        7,false,copy,6
        8,true,,8
        9,false,trap,

  - name: an_archive_owes_no_link_that_is_nofollow_or_acts_or_lies_on_the_filling_of_a_trap
    model: int_wanted_urls
    given:
      - {input: ref('int_own_captures'), rows: []}
      - input: ref('int_periods')
        rows: [{period_number: 1, is_latest: true}]
      - {input: ref('int_archived_hosts'), rows: []}
      - input: ref('int_urls')
        format: csv
        rows: |
          url_id,key_id,url,path,site,is_in_scope
          3,3,http://plain/x,/x,plain,1
          4,4,http://nofollow/x,/x,nofollow,1
          5,5,http://acts/logout,/logout,acts,1
          6,6,http://trapped/x,/x,trapped,1
          7,7,http://both/x,/x,both,1
          8,8,http://next/x,/x,next,1
          9,9,http://canonical/x,/x,canonical,1
      - input: ref('int_link_ends')
        format: csv
        rows: |
          period_number,capture_number,source_key_id,target_key_id,is_nofollow
          1,1,1,3,false
          1,1,1,4,true
          1,1,1,5,false
          1,2,2,6,false
          1,1,1,7,false
          1,2,2,7,true
      - input: ref('int_relation_ends')
        format: csv
        rows: |
          period_number,capture_number,source_key_id,target_key_id,is_canonical
          1,1,1,8,false
          1,1,1,9,true
      - input: ref('int_captures')
        rows: [{capture_number: 1, is_nofollow: false}, {capture_number: 2, is_nofollow: false}]
      - {input: ref('int_trap_fillings'), rows: [{key_id: 2}]}
      - {input: ref('int_states'), rows: []}
      - {input: ref('int_seed_ends'), rows: []}
      - {input: ref('int_links_counted'), rows: []}
      - {input: ref('stg_raw__seeds'), rows: []}
    expect:
      rows:
        - {site: plain, is_for_the_crawl: false}
        - {site: both, is_for_the_crawl: false}
        - {site: next, is_for_the_crawl: false}

  - name: a_site_is_incomplete_for_many_failing_links_or_mostly_shells_but_not_for_a_few
    model: int_sites
    given:
      - input: ref('int_periods')
        rows: [{period_number: 1, last_round: 1, is_latest: true}]
      - {input: ref('int_url_periods'), rows: []}
      - input: ref('int_urls')
        format: csv
        rows: |
          site,is_content,first_round,scope_round,is_in_scope
          few,true,1,1,true
          many,true,1,1,true
          routes,true,1,1,true
          shells,true,1,1,true
          capped,true,1,1,true
          drawn,true,1,1,true
          half_drawn,true,1,1,true
      - input: ref('int_judged_pages')
        format: csv
        rows: |
          period_number,site,is_counted,is_read,is_shell,has_fragment_routes,is_rendered,is_truncated
          1,few,true,true,false,false,false,false
          1,few,true,true,true,false,false,false
          1,few,false,true,true,true,false,false
          1,many,true,true,false,false,false,false
          1,routes,true,true,false,true,,false
          1,shells,true,true,true,false,,false
          1,capped,true,true,false,false,false,true
          1,drawn,true,true,false,true,true,false
          1,half_drawn,true,true,false,false,true,true
      - input: ref('int_statuses')
        format: csv
        rows: |
          period_number,site,host,status,checked_period
          1,few,h,live,1
          1,many,h,live,1
          1,routes,h,live,1
          1,shells,h,live,1
          1,capped,h,live,1
          1,drawn,h,live,1
          1,half_drawn,h,live,1
      - input: ref('int_unread')
        format: csv
        rows: |
          period_number,site,cause,urls
          1,few,failing_link,2
          1,many,failing_link,3
          1,capped,failing_link,2
          1,capped,cap,1
      - {input: ref('int_site_links'), rows: []}
    expect:
      format: csv
      rows: |
        site,is_complete,incomplete_reason
        few,true,
        many,false,unreachable
        routes,false,needs_scripts
        shells,false,needs_scripts
        capped,false,cap
        drawn,true,
        half_drawn,false,needs_scripts

  - name: a_route_that_draws_what_a_made_up_one_does_is_dead_unless_it_lacked_something
    model: int_soft_404_suspects
    given:
      - input: ref('stg_raw__runs')
        rows: [{run_id: r, round: 1}]
      - input: ref('stg_raw__probes')
        format: csv
        rows: |
          capture_id,part,run_id,kind,url,status,words,images,body_hash,is_rendered,refresh_to
          1,p,r,soft_404_check,http://a.example/#/x1,200,3,0,menu,true,
          2,p,r,soft_404_check,http://b.example/x2,200,3,0,start,true,http://b.example/start
      - input: ref('stg_raw__probe_contents')
        rows: [{capture_id: "1", part: p, text: a}, {capture_id: "2", part: p, text: b}]
      - input: ref('int_urls')
        rows: [{url: "http://b.example/start"}]
      - input: ref('int_captures')
        format: csv
        rows: |
          capture_number,url,body_hash,missed_requests,is_shell,has_password_field,kind,is_page,is_metadata_only,is_truncated,words,images
          1,http://a.example/#/dead,menu,0,false,false,content,true,false,false,3,0
          2,http://a.example/#/map,canvas,0,false,false,content,true,false,false,3,0
          3,http://a.example/#/posts,menu,1,false,false,content,true,false,false,3,0
          4,http://a.example/#/empty,menu,0,true,false,content,true,false,false,3,0
          5,http://a.example/#/locked,menu,0,false,true,content,true,false,false,3,0
          6,http://b.example/start,start,0,false,false,content,true,false,false,3,0
      - input: ref('int_contents')
        format: sql
        rows: >
          select unnest(range(1, 7)) as capture_number, '' as text, ''::blob as body, '' as media_type, '' as charset
    expect:
      format: csv
      rows: |
        url,is_same_drawing
        http://a.example/#/dead,true
        http://a.example/#/map,false
        http://a.example/#/posts,false
        http://a.example/#/empty,false
        http://a.example/#/locked,false
