"""From a player's report to a moderator's ban, all in real browsers."""

from playwright.sync_api import expect

from tests.support.browser import DESKTOP, SMALL_PHONE
from tests.support.people import PASSWORD

APPOINT = f"""
moderator = User.objects.create_user("mod", password={PASSWORD!r}, is_staff=True)
moderator.groups.add(Group.objects.get(name="Moderators"))
"""
SETTINGS = "/admin/accounts/sitesettings/"
OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)]
  .filter((element) => element.getBoundingClientRect().right > innerWidth)
  .map((element) => element.outerHTML)"""


def sign_in(moderator):
    moderator.open("/admin/").page.get_by_label("Username").fill("mod")
    moderator.page.get_by_label("Password").fill(PASSWORD)
    moderator.press("Sign in")
    expect(moderator.find("#site-name")).to_be_visible()
    return moderator


def act_on_first_row(moderator, action):
    moderator.find(".action-select").first.check()
    moderator.find("[name=action]").select_option(label=action)
    moderator.press("Go")
    expect(moderator.find(".messagelist .info")).to_be_visible()


def test_a_reported_player_is_banned_from_the_queue_and_told_why(start_server, visitor):
    server = start_server(pace=100)
    server.shell(APPOINT)
    ann = visitor(server.url).create_room("Ann")
    troll = visitor(server.url).join(ann.code, "Troll")
    ann.press("Start the game")
    troll.press("Chat")
    troll.find("#chat input").fill("You are <b>hopeless</b>")
    troll.find("#chat input").press("Enter")
    ann.press("Chat 1")
    ann.find(".chat-line").click()
    ann.page.get_by_label("Tell a moderator").fill("Insults")
    ann.press("Report")
    expect(ann.find(".toast")).to_contain_text("Reported.")

    moderator = sign_in(visitor(server.url, viewport=DESKTOP))
    moderator.open("/admin/accounts/player/?q=Troll")
    act_on_first_row(moderator, "Mute")
    expect(troll.find("#notices")).to_contain_text("You are muted until")
    act_on_first_row(moderator.open("/admin/accounts/sanction/"), "Lift")
    expect(troll.find("#notices")).not_to_contain_text("You are muted")

    moderator.open("/admin/").page.get_by_role("link", name="1 open report").click()
    expect(moderator.find("#result_list")).to_contain_text("You are <b>hopeless</b>")
    moderator.resize(SMALL_PHONE)
    assert moderator.page.evaluate(OVERFLOWING, "#changelist .actions *") == []
    moderator.page.get_by_role("link", name="Report on Troll").click()
    expect(moderator.button("Ban")).to_be_visible()
    assert moderator.page.evaluate(OVERFLOWING, "#content form :is(input, select, button)") == []
    moderator.page.get_by_label("For:").select_option("1 week")
    moderator.page.get_by_label("Reason, shown to the player:").fill("Insulting other players")
    moderator.press("Ban")
    expect(moderator.find(".messagelist")).to_contain_text("Ban: Troll")
    expect(moderator.find("#result_list")).to_have_count(0)

    expect(troll.find("#refused-reason")).to_contain_text("You are banned until")
    expect(troll.find("#refused-reason")).to_contain_text("Insulting other players")
    assert ann.until(lambda state: state["seats"][1]["away"] == "left")
    troll.open().press("Play bots")
    expect(troll.find("[data-code=banned]")).to_be_visible()


def test_a_settings_form_saves_only_what_was_changed_in_it(start_server, visitor):
    def save(tab):
        tab.get_by_role("button", name="Save and continue editing").click()
        expect(tab.locator(".messagelist .success")).to_be_visible()

    server = start_server()
    server.shell(APPOINT + "User.objects.update(is_superuser=True)")
    earlier = sign_in(visitor(server.url, viewport=DESKTOP)).open(SETTINGS).page
    later = earlier.context.new_page()
    later.goto(server.url + SETTINGS)
    later.get_by_label("Notice").fill("Restart at noon")
    later.get_by_label("Contact:").fill("The club\nTuesdays")
    later.get_by_label("Allow sign-up").uncheck()
    save(later)

    earlier.get_by_label("Name:").fill("")
    earlier.get_by_label("Offer quick match").uncheck()
    earlier.get_by_role("button", name="Save and continue editing").click()
    expect(earlier.locator(".errornote")).to_be_visible()
    earlier.get_by_label("Name:").fill("The Club")
    save(earlier)
    expect(earlier.get_by_label("Name:")).to_have_value("The Club")
    expect(earlier.get_by_label("Offer quick match")).not_to_be_checked()
    expect(earlier.get_by_label("Notice")).to_have_value("Restart at noon")
    expect(earlier.get_by_label("Allow sign-up")).not_to_be_checked()

    earlier.get_by_label("Contact:").fill("Wednesdays")
    save(earlier)
    later.get_by_label("Notice").fill("")
    save(later)
    expect(later.get_by_label("Notice")).to_have_value("")
    expect(later.get_by_label("Contact:")).to_have_value("Wednesdays")
