import math
import re
import shutil
from itertools import combinations

import pyarrow as pa
import pytest
from playwright.sync_api import expect

from tests.atlas.browsing import BOXES, NO_WEBGL, picture, shown, visit
from tests.support.censuses import HOSTILE_SITE
from tests.support.commands import query
from tests.support.encodings import assert_encodes, centred_positions
from tests.support.site_webs import site_web, warehouse_of
from tests.support.vision import pairs_as_seen
from webcensus.atlas import scene
from webcensus.atlas.page import atlas_page
from webcensus.report.page import write_report
from webcensus.store.census import Census

# What three.js was given to draw: the place, size and hue of each instance.
INSTANCES = """name => {
    const mesh = stage.world.getObjectByName(name), [matrix, colour] = [new THREE.Matrix4(), new THREE.Color()];
    mesh.geometry.computeBoundingBox();
    return Array.from({ length: mesh.count }, (_, n) => {
        mesh.getMatrixAt(n, matrix);
        mesh.getColorAt(n, colour);
        const box = mesh.geometry.boundingBox.clone().applyMatrix4(matrix), size = box.getSize(new THREE.Vector3());
        const { x, z } = new THREE.Vector3().setFromMatrixPosition(matrix);
        return { x, y: -z, diameter: size.x, height: size.y, hue: 360 * colour.getHSL({}).h };
    });
}"""


def largest(census):
    return query(census, "select site, pages, in_sites from sites order by pages desc nulls last limit 1")[0]


def test_each_encoding_on_the_stage_is_monotone_in_its_measure(page, model_census):
    visit(page, model_census)
    named = {(x, y): site for site, x, y in centred_positions(model_census)}
    ziggurats, uncharted, globes = (
        {named[round(solid["x"], 2), round(solid["y"], 2)]: solid for solid in page.evaluate(INSTANCES, part)}
        for part in ("ziggurats", "uncharted", "globes")
    )
    drawn = {
        site: solid | {"is_faint": site in uncharted, "globe": globes.get(site, {}).get("height")}
        for site, solid in (ziggurats | uncharted).items()
    }
    assert_encodes(model_census, drawn)


@pytest.mark.parametrize("has_webgl", [True, False])
def test_finding_a_site_opens_its_neighbourhood_and_changes_the_canvas(page, model_census, has_webgl):
    page.add_init_script("" if has_webgl else NO_WEBGL)
    visit(page, model_census)
    assert ("no WebGL" in page.text_content("#hint")) != has_webgl
    site, before = (
        query(model_census, "select min(site) from sites where out_sites between 5 and 20")[0][0],
        picture(page),
    )
    page.get_by_role("combobox").fill(site[2:].upper())
    page.keyboard.press("Enter")
    expect(page.locator("#card h3")).to_have_text(site)
    pairs = query(
        model_census, "select source_site, target_site from site_links where ? in (source_site, target_site)", site
    )
    assert shown(page) == {end for pair in pairs for end in pair}
    assert sorted(page.evaluate("view.arcs.map(arc => [arc.source.site, arc.target.site])")) == sorted(map(list, pairs))
    assert page.url.endswith(f"#site={site}")
    assert picture(page) != before
    page.go_back()
    expect(page.locator("#caption b")).to_have_text("Everything")


@pytest.mark.parametrize("has_webgl", [True, False])
def test_the_pointer_hovers_chooses_opens_drags_and_zooms(page, model_census, has_webgl):
    page.add_init_script("" if has_webgl else NO_WEBGL)
    visit(page, model_census)
    (site, pages, in_sites), corner = largest(model_census), page.locator("canvas").bounding_box()

    def point_at_it():
        spot = page.evaluate("name => stage.onScreen(siteNamed.get(name))", site)
        page.mouse.move(*(at := (corner["x"] + spot["x"], corner["y"] + spot["y"] + 6)))
        return at

    at = point_at_it()
    expect(page.locator("#tip")).to_contain_text(f"{site}Pages{pages}")
    expect(page.locator("#tip")).to_contain_text(f"from {in_sites} sites")
    page.keyboard.down("Shift")
    page.mouse.click(*at)
    page.keyboard.up("Shift")
    expect(page.locator("[data-view=chosen]")).to_have_text("Chosen (1)")
    pictures = [picture(page)]
    page.mouse.down()
    page.mouse.move(at[0] - 12, at[1] + 8)
    page.mouse.up()
    pictures.append(picture(page))
    page.mouse.wheel(0, 200)
    assert len({*pictures, picture(page)}) == 3
    expect(page.locator("#card")).to_be_hidden()  # a drag is no click
    page.mouse.click(*point_at_it())
    expect(page.locator("#card h3")).to_have_text(site)


def test_each_view_and_colouring_has_a_fragment(page, model_census):
    visibility = dict(query(model_census, "select site, in_sites from sites"))
    visit(page, model_census, view="visible")
    assert min(map(visibility.get, shown(page))) >= max(map(visibility.get, visibility.keys() - shown(page)))
    pair = query(model_census, "select source_site, target_site from site_links order by all limit 1")[0]
    visit(page, model_census, view="chosen", chosen=[*pair, "absent.example"])
    assert shown(page) == set(pair)
    assert "Not on this atlas: absent.example" in page.inner_text("#caption")
    pictures = {picture(page)}
    for by in ("subject", "community"):
        page.click(f"[data-colour={by}]")
        pictures.add(picture(page))
        counts = query(model_census, f"select count(*) from sites where site in (?, ?) group by {by} order by 1", *pair)
        assert sorted((int(count),) for count in page.locator("#key small").all_inner_texts()) == counts
        assert f"colour={by}" in page.url
    assert len(pictures) == 3
    visit(page, model_census, view="constructor", colour="__proto__")
    assert shown(page) == visibility.keys()


@pytest.mark.parametrize("width", [360, 1000])
def test_labels_do_not_pile_up_and_the_page_fits(page, model_census, width):
    visit(page, model_census, width)
    boxes = page.locator("#labels span").evaluate_all(BOXES)
    assert len(boxes) >= 4
    for a, b in combinations(boxes, 2):
        assert a["right"] < b["left"] or b["right"] < a["left"] or a["bottom"] < b["top"] or b["bottom"] < a["top"]
    assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.parametrize("deficiency", ["protanopia", "deuteranopia"])
def test_the_sectors_stay_apart_for_readers_who_confuse_red_and_green(page, model_census, deficiency):
    visit(page, model_census)
    pairs = pairs_as_seen(page, "#key i", deficiency)
    assert len(pairs) == math.comb(7, 2)
    assert min(math.dist(*pair) for pair in pairs) > 20


def test_a_line_of_the_key_singles_out_its_sites_without_the_help_of_colour(page, model_census):
    visit(page, model_census)
    staged, line = "[...stage.view.members].map(site => site.site)", page.locator("#key li", has_text="academic")
    academic = {site for (site,) in query(model_census, "select site from sites where sector = 'academic'")}
    for come, go in ((line.focus, line.blur), (line.hover, page.locator("h1").hover)):
        come()
        assert set(page.evaluate(staged)) == academic
        go()
        assert set(page.evaluate(staged)) == shown(page) > academic


def test_it_prints_its_picture_and_keys_on_one_sheet(page, model_census):
    visit(page, model_census)
    before, sheets = picture(page), page.pdf(format="A4")
    assert sheets.count(b"/Type /Page\n") == 1
    # A blank picture packs into a few kilobytes.
    assert max(map(int, re.findall(rb"/Subtype /Image[^>]*/Length (\d+)", sheets))) > 30_000
    assert picture(page) == before


def test_a_hostile_name_stays_text_in_the_page_and_the_fragment(page, cases_census):
    visit(page, cases_census)
    page.get_by_role("combobox").fill("<img")
    page.get_by_role("option").click()
    page.get_by_role("button", name="Add to chosen").click()
    page.reload()
    assert page.text_content("#card h3") == HOSTILE_SITE
    visit(page, cases_census, site="<img src=x onerror=alert(2)>")
    assert "<img src=x onerror=alert(2)>" in page.inner_text("#caption")
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("sites", [0, 1, 5])
def test_tiny_censuses_without_links_and_with_markup_for_names_are_drawn(page, tmp_path, sites):
    nodes, edges = site_web(sites, links_each=0)
    names, unseen = [f"</script><!--<img src={n}>" for n in range(sites)], pa.nulls(sites, pa.int64())
    columns = {"site": pa.array(names, pa.string()), "sector": pa.array(names, pa.string()), "pages": nodes["pages"]}
    nodes = pa.table(columns | dict.fromkeys(("in_sites", "in_links", "out_sites", "out_links"), unseen))
    (tmp_path / "atlas.html").write_text(atlas_page(warehouse_of(nodes, edges)), encoding="utf-8")
    visit(page, tmp_path / "atlas.html")
    assert shown(page) == set(names)
    assert "sites that link to it, not observed" in page.inner_text("#legend")
    assert page.locator("img").count() == 0


def test_past_its_limit_it_keeps_the_most_visible_and_the_largest_and_says_so():
    warehouse = warehouse_of(*site_web(scene.MOST_SITES + 500, links_each=2))
    kept = {site["site"] for site in scene.drawn_sites(warehouse)}
    rows = warehouse.execute("select site, in_sites from sites order by pages desc nulls last, site").fetchall()
    large, rest = rows[: scene.LARGEST_KEPT], rows[scene.LARGEST_KEPT :]
    assert {site for site, _ in large} < kept
    assert min(n for site, n in rest if site in kept) >= max(n for site, n in rest if site not in kept)
    assert "Only 10,000 of 10,500 sites are drawn" in atlas_page(warehouse)


def test_a_report_without_the_atlas_leaves_neither_the_page_nor_a_link(model_census, tmp_path):
    shutil.copytree(model_census, tmp_path / "census", ignore=shutil.ignore_patterns("raw", ".cache"))
    assert (tmp_path / "census/report/studies.html").read_text().count('href="atlas.html"') == 2
    write_report(Census(tmp_path / "census"), [], "", with_atlas=False)
    assert not (tmp_path / "census/report/atlas.html").exists()
    assert not [page for page in (tmp_path / "census/report").rglob("*.html") if "atlas.html" in page.read_text()]
