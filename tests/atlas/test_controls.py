"""The labels, the camera in the address and the colour key, wide and on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.atlas.browsing import BOXES, NO_WEBGL, picture, settle, shown, visit
from tests.support.commands import query

WHERE_SITES_STAND = "sites.map(site => stage.onScreen(site)).flatMap(spot => (spot ? [spot.x, spot.y] : []))"


def middle(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def places(page):
    settle(page)
    return page.evaluate(WHERE_SITES_STAND)


def drag_from_a_label_and_zoom(page):
    x, y = middle(page.locator("#labels span").first.bounding_box())
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 40, y + 15)
    page.mouse.up()
    expect(page).to_have_url(re.compile("camera="))
    dragged = page.url
    page.mouse.wheel(0, -200)
    expect(page).not_to_have_url(dragged)


@pytest.mark.parametrize(("width", "has_webgl"), [(390, True), (1000, False)])
def test_a_click_on_each_label_opens_its_site(page, model_census, width, has_webgl):
    page.add_init_script("" if has_webgl else NO_WEBGL)
    visit(page, model_census, width, 780)
    labels = page.locator("#labels span")
    boxes = dict(zip(labels.all_inner_texts(), labels.evaluate_all(BOXES), strict=True))
    assert len(boxes) >= 4
    for site, box in boxes.items():
        page.mouse.move(*middle(box))
        expect(page.locator("#tip h3")).to_have_text(site)
        page.mouse.click(*middle(box))
        expect(page.locator("#card h3")).to_have_text(site)
        expect(page.locator("#labels .focus")).to_have_text(site)
        page.go_back()
        expect(page.locator("#card")).to_be_hidden()
        settle(page)


def test_a_tap_on_a_label_opens_its_site(browser, model_census):
    with browser.new_context(offline=True, has_touch=True) as phone:
        page = phone.new_page()
        visit(page, model_census, 390, 780)
        label = page.locator("#labels span").first
        site = label.inner_text()
        page.touchscreen.tap(*middle(label.bounding_box()))
        expect(page.locator("#caption b")).to_have_text(site)


@pytest.mark.parametrize("has_webgl", [True, False])
def test_the_address_keeps_the_camera(page, model_census, has_webgl):
    page.add_init_script("" if has_webgl else NO_WEBGL)
    visit(page, model_census)
    framed, entries = places(page), page.evaluate("history.length")
    assert "camera" not in page.url
    drag_from_a_label_and_zoom(page)
    moved, address = pytest.approx(places(page), abs=0.5), page.url
    assert framed != moved
    assert page.evaluate("history.length") == entries
    page.reload()
    assert places(page) == moved

    page.get_by_role("combobox").fill(query(model_census, "select min(site) from sites")[0][0])
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_be_visible()
    assert "camera" not in page.url
    page.go_back()
    expect(page.locator("#card")).to_be_hidden()
    assert places(page) == moved

    page.click("[data-colour=subject]")
    expect(page).to_have_url(address.replace("&camera", "&colour=subject&camera"))
    page.click("[data-colour=sector]")
    page.click("[data-view=all]")
    expect(page).to_have_url(re.compile("#view=all$"))
    assert places(page) != moved


@pytest.mark.parametrize("has_webgl", [True, False])
def test_a_camera_centres_its_place_and_a_broken_one_is_ignored(page, model_census, has_webgl):
    page.add_init_script("" if has_webgl else NO_WEBGL)
    visit(page, model_census, 390)
    whole = picture(page)
    for camera in ("1,2", "a,b,c", "1,,3", "0,0,0", "0,0,-5", "1e999,0,9", "1,2,3,4"):
        visit(page, model_census, 390, camera=camera)
        assert picture(page) == whole, camera
    x, y = page.evaluate("[sites[3].x, sites[3].y]")
    for camera in (f"{x},{y},40", f"{x},{y},40,90,50"):
        visit(page, model_census, 390, camera=camera)
        assert page.evaluate("stage.onScreen(sites[3]).x") == pytest.approx(390 / 2, abs=1)


@pytest.mark.parametrize(("width", "height"), [(390, 660), (800, 480)])
def test_the_key_stays_in_view_and_counts_the_sites_shown(page, model_census, width, height):
    [(site,)] = query(model_census, "select min(site) from sites where out_sites between 3 and 6 and in_sites > 0")
    sectors = "select sector || count(*) from sites where list_contains(?, site) group by sector"
    for asked, arcs in (({}, []), ({"view": "visible"}, []), ({"site": site}, ["links from it", "links to it"])):
        visit(page, model_census, width, height, **asked)
        lines = page.locator("#key li")
        assert set(lines.all_text_contents()) == {line for (line,) in query(model_census, sectors, list(shown(page)))}
        assert page.locator("#arc-key li").all_text_contents() == arcs
        for line in page.locator("#colours li").all():
            expect(line).to_be_in_viewport(ratio=1)
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    page.keyboard.press("h")
    expect(page.locator("aside")).to_be_hidden()
    expect(lines.last).to_be_in_viewport(ratio=1)
