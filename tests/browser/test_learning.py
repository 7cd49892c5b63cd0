from playwright.sync_api import expect

from tests.support.browser import SMALL_PHONE


def test_the_odds_agree_with_the_slider_after_back(server, visitor):
    ann = visitor(server.url).open("/odds")
    ann.page.get_by_role("slider").fill("4")
    ann.open("/how-to-play").page.go_back()

    expect(ann.page.get_by_role("slider")).to_have_value("4")
    expect(ann.find("#cards-shown")).to_have_text("4")
    expect(ann.find(".curve-reading").last).to_have_text("0.0%")


def test_the_odds_table_keeps_its_headings_in_view_on_a_phone(server, visitor):
    ann = visitor(server.url, viewport=SMALL_PHONE).open("/odds")
    ann.page.get_by_text("All the numbers").click()
    ann.find("tbody td").last.scroll_into_view_if_needed()
    ann.page.evaluate("scrollTo(0, document.body.scrollHeight)")

    for heading in (ann.find("thead th").last, ann.find("tbody th").last):
        expect(heading).to_be_in_viewport(ratio=0.9)
        heading.click(trial=True)  # Fails if something covers it.
