from rulelang.frontends.markup import document, separated, tag

ODD = '"><b>&'


def test_a_string_is_text_wherever_it_goes(tmp_path):
    stylesheet = tmp_path / "page.css"
    stylesheet.write_text("p > i {}")
    page = document(ODD, [stylesheet], tag("p", ODD, tag("i"), [ODD], title=ODD))
    text, attribute = '"&gt;&lt;b&gt;&amp;', "&quot;&gt;<b&gt;&amp;"
    assert f"<title>{text}</title><style>p > i {{}}</style>" in page
    assert f'<p title="{attribute}">{text}<i></i>{text}</p>' in page


def test_content_is_flattened_in_order_and_none_is_left_out():
    element = tag("p", "a", None, [tag("i", "b"), separated(["c", "d"], ", ")])
    assert "".join(element.itertext()) == "abc, d"


def test_attributes():
    element = tag("rect.bar", x=1 / 3, y=0, id=None, aria_label="A", class_="after")
    assert element.attrib == {"x": "0.3333", "y": "0", "aria-label": "A", "class": "bar after"}
