import pytest

from webcensus.errors import Refused
from webcensus.inventory.platforms import Platforms, platform_of_host

HOME = "https://www.a.example/"


@pytest.fixture
def own(tmp_path):
    return tmp_path / "platforms.csv"


@pytest.mark.parametrize(
    ("generator", "headers", "files", "platform"),
    [
        ("Elementor 3.1\nWordPress 6.4.2", {}, [], "WordPress"),
        ("", {"link": '</a>; rel=next\n<https://a.example/wp-json/>; rel="https://api.w.org/"'}, [], "WordPress"),
        ("", {}, ["https://static.a.example/blog/wp-content/themes/x/style.css"], "WordPress"),
        ("", {}, ["https://other.example/wp-content/widget.js"], None),
        ("", {"x-generator": "Drupal 10 (https://www.drupal.org)"}, [], "Drupal"),
        ("MediaWiki 1.39.5", {}, [], "MediaWiki"),
        ("Hugo 0.120.0", {}, [f"{HOME}wp-content/left-over.css"], "Hugo"),
        ("Hugoniot 2", {"server": "nginx", "x-note": "not WordPress"}, [f"{HOME}app.js"], None),
        ("GPL Ghostscript 9", {}, [], None),
    ],
)
def test_a_page_is_told_by_its_surest_sign(own, generator, headers, files, platform):
    assert Platforms(own).of_page(HOME, generator, headers, files) == platform


@pytest.mark.parametrize(
    ("home", "sampled", "platform"),
    [
        ("Hugo", ["Hugo", "Ghost", "Ghost"], "Hugo"),
        (None, [None, "Ghost", "Ghost"], "Ghost"),
        (None, [None, None, "Ghost"], None),
        (None, ["Hugo", "Ghost"], None),
        (None, [], None),
    ],
)
def test_a_host_has_its_home_pages_platform_or_that_of_most_pages(home, sampled, platform):
    assert platform_of_host(home, sampled) == platform


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("Platform,Place,Pattern\r\n\r\nOur theme,file,^/wp-content/themes/uni/\r\n", "utf-8-sig"),
        ("Our signs\n\nnote;pattern;place;platform\n# old\n;/themes/(u|x){1,2}ni/;File;Our theme", "utf-16"),
    ],
)
def test_a_users_sign_comes_before_ours_however_the_file_was_saved(own, content, encoding):
    own.write_text(content, encoding)
    assert Platforms(own).of_page(HOME, "WordPress 6", {}, [f"{HOME}wp-content/themes/uni/a.css"]) == "Our theme"


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"name;sign\n", "has no header"),
        (b"platform,place,pattern\nA,file,x\nB,cookie,x", "line 3: the place must be"),
        (b"platform,place,pattern\nA,file,(x", "line 2: the pattern is no regular expression"),
        (b"platform,place,pattern\nA,file,x{1,2}", "line 2: .* double quotes"),
        (b"platform,place,pattern\nA,file", "line 2: give a platform"),
    ],
)
def test_a_bad_file_is_refused_with_its_line(own, content, words):
    own.write_bytes(content)
    with pytest.raises(Refused, match=words):
        Platforms(own)
