"""Tell whether two sentences mean the same."""

from paradetect.detector import Detector
from paradetect.errors import ParadetectError
from paradetect.result import Hit, Match, Result

__all__ = ["Detector", "Hit", "Match", "ParadetectError", "Result"]
