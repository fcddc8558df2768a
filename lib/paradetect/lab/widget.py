"""The pair tester: an ipywidgets front end to the detector."""

from dataclasses import replace
from functools import cache
from html import escape
from pathlib import Path

import ipywidgets as widgets

from paradetect.detector import Detector
from paradetect.errors import ParadetectError
from paradetect.lab import runs
from paradetect.presets import presets
from paradetect.result import Result
from paradetect.rule import Band
from paradetect.theme import COLOURS, INK

VERDICTS = {
    "paraphrase": "Paraphrase",
    "not_paraphrase": "Not a paraphrase",
    "uncertain": "Uncertain",
}


class PairTester(widgets.VBox):
    """Two texts, a model and a threshold in; a verdict and its gauges out."""

    def __init__(self, model: str | Path | None = None) -> None:
        """The menu starts at `model`, which is anything that `Detector.load` takes."""

        def wide() -> widgets.Layout:
            return widgets.Layout(width="auto")

        self._load = cache(Detector.load)
        self._presets = presets()
        labels = [f"{p.kind}: {p.text_a} / {p.text_b}" for p in self._presets]
        self.model = widgets.Dropdown(options=_models(model), description="Model")
        self.verify = widgets.Checkbox(True, description="Use the verifier")
        self.preset = widgets.Dropdown(options=labels, description="Preset", layout=wide())
        self.text_a = widgets.Textarea(description="First text", layout=wide())
        self.text_b = widgets.Textarea(description="Second text", layout=wide())
        self.threshold = widgets.FloatSlider(
            max=1, step=0.01, description="Threshold", layout=wide()
        )
        self.output = widgets.HTML()
        top = widgets.HBox([self.model, self.verify])
        controls = [top, self.preset, self.text_a, self.text_b, self.threshold, self.output]
        super().__init__(controls, layout=widgets.Layout(max_width="52em"))

        self._choose_preset()
        self._choose_model()
        self.preset.observe(self._choose_preset, "value")
        for control in (self.model, self.verify):
            control.observe(self._choose_model, "value")
        for control in (self.text_a, self.text_b):
            control.observe(self._leave_preset, "value")
        for control in (self.text_a, self.text_b, self.threshold):
            control.observe(self._judge, "value")

    def _choose_preset(self, _change: object = None) -> None:
        if self.preset.index is not None:
            preset = self._presets[self.preset.index]
            self.text_a.value, self.text_b.value = preset.text_a, preset.text_b

    def _leave_preset(self, change: dict[str, str]) -> None:
        preset = None if self.preset.index is None else self._presets[self.preset.index]
        if preset and change["new"] not in (preset.text_a, preset.text_b):
            self.preset.index = None

    def _choose_model(self, _change: object = None) -> None:
        self._detector = self._load(self.model.value or None)
        self._settings = self._detector.settings
        self.verify.disabled = self._settings.verifier is None
        self.verify.layout.display = "none" if self.verify.disabled else None
        rule = self._settings.verifier if self.verify.value else None
        self.threshold.value = (rule or self._settings).band.threshold
        self._judge()

    def _judge(self, _change: object = None) -> None:
        """The slider moves the band of whichever stage has the last word."""
        rule, cut = self._settings.verifier if self.verify.value else None, self.threshold.value
        if rule:
            settings = replace(self._settings, verifier=replace(rule, band=rule.band.moved_to(cut)))
        else:
            settings = replace(self._settings, verifier=None, band=Band.around(cut))
        detector = self._detector.with_settings(settings)
        try:
            self.output.value = self._describe(detector, detector.score(*self._texts()))
        except ParadetectError as error:
            self.output.value = escape(str(error))

    def _texts(self) -> tuple[str, str]:
        return self.text_a.value, self.text_b.value

    def _describe(self, detector: Detector, result: Result) -> str:
        settings, verdict = detector.settings, str(result.verdict)
        known = [p for p in self._presets if (p.text_a, p.text_b) == self._texts()]
        remarks = [f"Decided by {result.decided_by}. Model: {settings.name}.", result.note or ""]
        if not self._settings.verifier:
            remarks.append("It has no verifier for word order and negation; the bundled one has.")
        remarks += [
            f"Right answer: {'a' if p.is_paraphrase else 'not a'} paraphrase." for p in known
        ]
        gauges = _gauge("Similarity", result.similarity or 0, settings.band)
        if settings.verifier and result.decided_by == "verifier":
            gauges += _gauge(
                "Probability, verified", result.probability or 0, settings.verifier.band
            )
        gauges += _gauge("Word overlap", result.word_overlap or 0, None)
        return (
            f'<div style="border-left:8px solid {COLOURS[verdict]};padding:0 1em;margin-top:8px">'
            f'<div style="font-size:1.6em;font-weight:bold">{VERDICTS[verdict]}</div>'
            f"{escape(' '.join(remarks))}{gauges}</div>"
        )


def _models(first: str | Path | None) -> list[tuple[str, str]]:
    """The one asked for, each run's own, the bundled one, and those of the further studies."""
    names = {str(first): Path(first).name} if first else {}
    names |= {str(folder): f"run {folder.parent.name}" for folder in runs.model_folders("model")}
    names[""] = "bundled"
    for folder in runs.model_folders():
        names.setdefault(str(folder), f"{folder.name}, of run {folder.parent.name}")
    return [(name, source) for source, name in names.items()]


def _gauge(title: str, value: float, band: Band | None) -> str:
    track, scale = "#D5D9DE", ""
    if band:
        track = (
            f"linear-gradient(90deg,{COLOURS['not_paraphrase']} {band.low:.1%},"
            f"{COLOURS['uncertain']} 0 {band.high:.1%},{COLOURS['paraphrase']} 0)"
        )
        scale = (
            f"(threshold {band.threshold:.2f}, uncertain from {band.low:.2f} to {band.high:.2f})"
        )
    return (
        f"<div><b>{title} {value:.2f}</b> {scale}</div>"
        f'<div style="position:relative;height:12px;margin-bottom:10px;background:{track}">'
        f'<div style="position:absolute;left:{max(0, value):.1%};top:-3px;width:12px;height:12px;'
        f'margin-left:-9px;border:3px solid {INK};border-radius:50%;background:white"></div></div>'
    )
