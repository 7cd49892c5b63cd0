"""Checks the page that a visitor is on: axe in both themes, and 44 px touch targets."""

from tests.support.programs import require_from_npm

VIOLATIONS = """async (only) => {
  const options = only ? { runOnly: only } : { rules: { "target-size": { enabled: true } } };
  const { violations } = await axe.run({ ...options, resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} ${target}: ${failureSummary}`));
}"""

# A link inside a sentence is exempt, as in WCAG, and a field's label is part of its target.
SMALL_TARGETS = """() => {
  const root = document.querySelector(":modal") ?? document;
  const targets = root.querySelectorAll("a:not(p a, dd a), button, input, select, summary");
  return [...targets].filter((target) => {
    if (!target.checkVisibility() || target.matches(".skip-link")) return false;
    const { width, height } = (target.closest("label") ?? target).getBoundingClientRect();
    return Math.min(width, height) < 43.99;
  }).map((target) => target.outerHTML);
}"""


def audit(person):
    page = person.page
    if not page.evaluate("'axe' in window"):
        page.evaluate(require_from_npm("axe-core/axe.min.js").read_text(encoding="utf-8"))
    problems = page.evaluate(SMALL_TARGETS)
    page.emulate_media(color_scheme="light")
    problems += page.evaluate(VIOLATIONS)
    page.emulate_media(color_scheme="dark")  # The themes differ in nothing but colour.
    problems += page.evaluate(VIOLATIONS, ["color-contrast", "link-in-text-block"])
    assert not problems, "\n".join([page.url, *problems])
