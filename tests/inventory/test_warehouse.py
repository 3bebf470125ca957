from tests.support.commands import captures, query


def test_a_host_has_the_users_platform_and_the_headers_that_a_304_brought_up_to_date(cases_census):
    columns = "platform, generator, has_frame_protection, has_nosniff, has_csp, redirects_to_https, has_hsts"
    assert query(cases_census, f"select {columns} from hosts where host = 'mend.example'") == [
        ("Campus CMS", "Campus 3", True, True, False, False, None)
    ]


def test_a_host_last_changed_when_a_crawl_saw_its_content_change(cases_census):
    changed = "select host, last_modified_at > (select started_at from periods where period = 'round 2') from hosts"
    hosts = dict(query(cases_census, changed))
    assert (hosts["blog.example"], hosts["kept.example"]) == (True, None)


def test_headers_are_landed_without_the_cookie_that_the_model_web_sets(model_census):
    landed = [dict(row["response_headers"]) for row in captures(model_census) if row["response_headers"]]
    wordpress = [headers for headers in landed if "api.w.org" in headers.get("link", "")]
    assert wordpress
    assert "visitor" not in repr(wordpress)
