import pytest

from webcensus.web.page import read_html
from webcensus.web.patterns import RequestRules
from webcensus.web.robots import rules_from
from webcensus.web.soft_errors import sibling_of

APP = "http://a.example/app/"


@pytest.mark.parametrize(
    ("href", "target"),
    [
        ("#/people", APP + "#/people"),
        ("#!people/é x ", APP + "#!people/%C3%A9%20x"),
        ("../other#/a#section", "http://a.example/other#/a"),
        ("#/guide?id=install", APP + "#/guide"),
        ("#/guide?id=absent", APP + "#/guide?id=absent"),
        ("#/item?id=install", APP + "#/item?id=install"),
        ("#/?id=install", APP),
        ("#install", APP),
        ("#!", APP),
        ("#/2", APP),
        ("http://b.example/#/people", "http://b.example/"),
    ],
)
def test_a_rendered_page_links_to_routes_and_a_plain_one_to_their_document(href, target):
    body = f'<meta charset=utf-8><h2 id="install">Install</h2><a href="{href}">x</a>'.encode()
    assert read_html(body, None, APP + "#/guide", is_rendered=True).links.urls == [target]
    assert read_html(body, None, APP).links.urls == [target.partition("#")[0]]


@pytest.mark.parametrize(("route", "made_up"), [("#/a", "#/x1"), ("#!a", "#!x1"), ("#/people/ada", "#/people/x1")])
def test_a_made_up_route_is_one_of_the_same_document(route, made_up):
    assert sibling_of(APP + route, "x1") == APP + made_up


def test_a_route_is_no_way_round_the_rules_for_its_document():
    assert not rules_from(b"User-agent: *\nDisallow: /app/$", APP).allows(APP + "#/a")
    rules = RequestRules(["*.php"], [])
    assert rules.objection_to("http://a.example/logout#/a") == "action"
    assert rules.objection_to("http://a.example/app.php#/a") == "excluded"
    assert rules.objection_to(APP + "#/logout") == "action"
