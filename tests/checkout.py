"""A copy of the checkout to run make in."""

import os
import re
import shutil
import subprocess
import sys

import pptx
import pypdf
from conftest import ROOT


class Checkout:
    def __init__(self, folder):
        skipped = shutil.ignore_patterns(
            "weights", "downloads", "cache", "*.pdf", "*.pptx", "__pycache__"
        )
        for name in ("data", "lib", "notebooks", "report", "scripts", "slides"):
            shutil.copytree(ROOT / name, folder / name, ignore=skipped)
        for name in ("Makefile", "project.yml", "pyproject.toml", "constraints.txt"):
            shutil.copy2(ROOT / name, folder)
        (folder / "installed.mk").touch()
        self.folder = folder
        self.env = os.environ | {"PARADETECT_DATA": str(folder / "mirror"), "MAKEFLAGS": ""}

    def make(self, *arguments, succeeds=True):
        settings = [f"PY={sys.executable}", "INSTALLED=installed.mk"]
        command = ["make", "--no-print-directory", *settings, *arguments]
        done = subprocess.run(
            command, cwd=self.folder, env=self.env, capture_output=True, text=True
        )
        assert (done.returncode == 0) == succeeds, done.stdout + done.stderr
        return done.stdout + done.stderr

    def would_run(self, *arguments):
        return re.findall(r"lab (?:notebook|render) (\w+)", self.make("-n", *arguments))

    def set(self, key, value):
        path = self.folder / "project.yml"
        text = path.read_text(encoding="utf-8")
        path.write_text(re.sub(f"{key}: .*", lambda _: f"{key}: {value}", text), encoding="utf-8")

    def pdf_text(self, name):
        pages = pypdf.PdfReader(self.folder / "report" / f"{name}.pdf").pages
        return " ".join(" ".join(page.extract_text() for page in pages).split())

    def slides_text(self, name):
        slides = pptx.Presentation(self.folder / "slides" / f"{name}.pptx").slides
        assert len(slides) >= 12 and all(s.notes_slide.notes_text_frame.text for s in slides)
        frames = [s for slide in slides for s in [*slide.shapes, *slide.notes_slide.shapes]]
        return " ".join(shape.text for shape in frames if shape.has_text_frame)
