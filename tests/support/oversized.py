"""Pages and records that are within the stated limits, or just past them, and dear to read."""

from tests.support.archives import http, page, warc

A = "http://a.example"


def links_under_a_long_base(count):
    return f'<base href="{A}/{"x" * 3980}/">' + "".join(f'<a href="{n}?sessid=1">x</a>' for n in range(count))


def reopened_tags(paragraphs):
    """The standard makes the parser reopen each `<b>` in every paragraph."""
    return "<p>" + "".join(f"<b id={n}>" for n in range(3000)) + "<p>x" * paragraphs


def long_text(number, size):
    paragraph = f"<p>Page {number} says " + "the same few words again and again " * 100
    return f"<title>Page {number}</title>" + paragraph * (size // len(paragraph))


def write_archive(path, *, links, long_pages):
    with path.open("wb") as file:
        file.write(page(f"{A}/links", links_under_a_long_base(links)))
        for number in range(long_pages):
            file.write(page(f"{A}/long/{number}", long_text(number, 10_000_000)))
        for number in range(20):
            answer = http("x", media_type="video/mp4", Content_Length="999999999999999999")
            file.write(warc(f"{A}/video/{number}", answer, Truncated="length"))
