"""One pair in the web demo and in the widget, from the user's last action to the verdict."""

import shutil
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks.common import seconds, serving
from paradetect import Detector
from paradetect.lab import corpora
from paradetect.lab.widget import PairTester

TRIES, SENTENCES = 30, {"a news sentence": 1, "six of them": 6}
# Timed inside the page, so that the driver's own delays do not count.
COMPARE = """([a, b]) => new Promise((done) => {
  const $ = (id) => document.getElementById(id);
  [$("text-a").value, $("text-b").value] = [a, b];
  const began = performance.now();
  new MutationObserver((_, watcher) => {
    done(performance.now() - began);
    watcher.disconnect();
  }).observe($("marked-b"), { childList: true });
  $("compare").click();
})"""


def measure() -> dict[str, float]:
    news, detector, tester = corpora.msrp_test(), Detector.load(), PairTester()
    tester.model.value = ""

    def typed(a: str, b: str) -> float:
        tester.text_b.value, tester.text_a.value = "", a
        return seconds(setattr, tester.text_b, "value", b)

    figures: dict[str, float] = {}
    with serving([]) as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://{address}")
        page.wait_for_selector("#result")
        for name, size in SENTENCES.items():
            rows = (news[start : start + size] for start in range(0, size * TRIES, size))
            pairs = [(" ".join(row.text_a), " ".join(row.text_b)) for row in rows]
            waits = {
                "Python": [1000 * seconds(detector.score, *pair) for pair in pairs],
                "web page": [page.evaluate(COMPARE, list(pair)) for pair in pairs],
                "widget, in the kernel": [1000 * typed(*pair) for pair in pairs],
            }
            figures |= {f"{name}, {way}, ms": median(times) for way, times in waits.items()}
    return figures
