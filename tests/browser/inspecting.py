"""What axe and the layout say about a screen."""

import os
from pathlib import Path

from tests.tools import axe_core

# Only colours differ in the dark, so only they are checked twice.
SERIOUS = """async dark => {
    for (const fade of document.getAnimations()) fade.finish();
    const options = {resultTypes: ["violations"], ...(dark && {runOnly: ["color-contrast", "link-in-text-block"]})};
    return (await axe.run(options)).violations
        .filter(({impact}) => ["serious", "critical"].includes(impact))
        .flatMap(({id, nodes}) => nodes.map(node => `${id}: ${node.target}`));
}"""
SPILLS = """() => [...document.querySelectorAll("html, dialog[open] .body, .alerts")]
    .filter(part => part.scrollWidth > part.clientWidth
        || (part.matches("html") && innerWidth > 1000 && part.scrollHeight > part.clientHeight))
    .map(part => `spills: ${part.className || part.localName}`)"""


def faults(screens, game):
    """With TEATABLE_SCREENSHOTS set to a folder, a picture of each screen is saved there."""
    axe, found = axe_core(), []
    for name, page in screens:
        if not page.evaluate("'axe' in window"):
            page.evaluate(axe)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            found += [f"{name}, {scheme}: {fault}" for fault in page.evaluate(SERIOUS, scheme == "dark")]
            if folder := os.environ.get("TEATABLE_SCREENSHOTS"):
                page.screenshot(path=Path(folder, f"{game}-{scheme}-{name.replace(' ', '-')}.png"))
        found += [f"{name}: {fault}" for fault in page.evaluate(SPILLS)]
    return found
